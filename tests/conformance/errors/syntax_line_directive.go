// A line directive renames the file and renumbers its lines.
package main

//line template.txt:40:1
func main() {
	x := 1 2
}
