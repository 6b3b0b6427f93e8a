// Has many Ps and no use for them.
package main

import "runtime"

func main() {
	runtime.GOMAXPROCS(16)
}
