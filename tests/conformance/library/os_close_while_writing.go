// A file may be closed while another goroutine writes to it, and that is no data race.
package main

import (
	"errors"
	"fmt"
	"os"
	"time"
)

func main() {
	file, _ := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	result := make(chan error)
	go func() {
		for {
			if _, err := file.WriteString("x"); err != nil {
				result <- err
				return
			}
			time.Sleep(time.Millisecond)
		}
	}()
	time.Sleep(5 * time.Millisecond)
	file.Close()
	fmt.Println(errors.Is(<-result, os.ErrClosed))
}
