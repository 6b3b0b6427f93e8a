package main

var hits int

func main() {
	done := make(chan bool)
	go func() {
		hits++ // other
		done <- true
	}()
	hits++ // main
	<-done
}
