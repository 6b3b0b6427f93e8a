// The semicolon that ends a line cuts a function off from its body.
package main

func main()
{
}
