package repl

import (
	"fmt"
	"strings"
)

// A channel is a copy of what a real one held at one instant.
type channel struct {
	capacity  int
	closed    bool
	buffer    []any // Oldest first.
	offers    []any // What each of the senders is trying to send.
	senders   []int // Goroutine ids, first in line first.
	receivers []int
}

// inspect takes a channel of any type that is not nil.
func inspect(value any) (c channel) {
	copyChannel(value, &c)
	return c
}

func copyChannel(value any, to *channel)

func (c channel) closing() string {
	if c.closed {
		return ", closed"
	}
	return ""
}

func (c channel) describeBuffer() string {
	values := list(len(c.buffer), func(i int) string { return format(c.buffer[i]) })
	return fmt.Sprintf("%d/%d %s", len(c.buffer), c.capacity, values)
}

func (c channel) describeSenders() string {
	return list(len(c.senders), func(i int) string {
		return fmt.Sprintf("g%d:%s", c.senders[i], format(c.offers[i]))
	})
}

func (c channel) describeReceivers() string {
	return list(len(c.receivers), func(i int) string { return fmt.Sprintf("g%d", c.receivers[i]) })
}

func list(count int, item func(i int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return "[" + shorten(strings.Join(items, " ")) + "]"
}
