// A return gives one value for each result.
package main

func none()               { return 1 }
func few() (int, string)  { return 1 }
func many() int           { return 1, nil }
func bare() int           { return }
func wrong() string       { return 1 }
func spread() int         { return few() }
func nothing() int        { return none() }
func variadic() (a ...int) { return }

func hidden() (n int) {
	{
		n := 1
		_ = n
		return
	}
}

func main() {}
