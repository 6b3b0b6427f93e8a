// One data race of each kind. The argument picks which.
package main

import (
	"bytes"
	cryptorand "crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"math/rand"
	"os"
	"reflect"
	"runtime"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

type point struct{ x, y int }

var global int

func together(first, second func()) {
	var group sync.WaitGroup
	group.Go(first)
	group.Go(second)
	group.Wait()
}

func main() {
	var (
		local   int
		p       = &point{}
		items   = make([]int, 4, 8)
		index   = map[string]int{"a": 1}
		counter int32
		rw      sync.RWMutex
		slots   = make(chan bool, 2)
		buffer  bytes.Buffer
		builder strings.Builder
		sink    any
	)
	both := func(f func()) { together(f, f) }
	switch os.Args[1] {
	case "global":
		both(func() { global++ })
	case "local":
		both(func() { local++ })
	case "field":
		together(func() { p.y = 1 }, func() { sink = *p })
	case "element":
		together(func() { items[2] = 1 }, func() { sink = items[2] })
	case "range":
		together(func() { items[2] = 1 }, func() {
			for _, item := range items {
				local += item
			}
		})
	case "append":
		both(func() { _ = append(items, 1) })
	case "copy":
		together(func() { items[3] = 1 }, func() { copy(make([]int, 4), items) })
	case "map":
		together(func() { index["b"] = 2 }, func() { sink = index["a"] })
	case "map-range":
		together(func() { delete(index, "a") }, func() {
			for range index {
			}
		})
	case "half-atomic":
		together(func() { atomic.AddInt32(&counter, 1) }, func() { sink = counter })
	case "read-lock":
		both(func() { rw.RLock(); local++; rw.RUnlock() })
	case "semaphore":
		both(func() { slots <- true; local++; <-slots })
	case "sleep":
		together(func() { local = 1 }, func() { time.Sleep(time.Second); sink = local })
	case "collection":
		together(func() { p.x = 1 }, func() { time.Sleep(time.Second); runtime.GC(); sink = p.x })
	case "buffer":
		both(func() { buffer.WriteString("x") })
	case "builder":
		both(func() { builder.WriteString("x") })
	case "sort":
		together(func() { items[0] = 9 }, func() { sort.Ints(items) })
	case "print":
		together(func() { items[0] = 9 }, func() { sink = fmt.Sprint(items) })
	case "print-map":
		together(func() { index["a"] = 2 }, func() { sink = fmt.Sprint(index) })
	case "grow":
		together(func() { items[3] = 1 }, func() { sink = append(items[:4:4], 1) })
	case "to-string":
		text := []byte("abc")
		together(func() { text[2] = 1 }, func() { sink = string(text) })
	case "marshal":
		exported := &struct{ N int }{}
		together(func() { exported.N = 1 }, func() { json.Marshal(exported) })
	case "unmarshal":
		together(func() { sink = local }, func() { json.Unmarshal([]byte("1"), &local) })
	case "deep-equal":
		together(func() { items[1] = 1 }, func() { reflect.DeepEqual(items, make([]int, 4)) })
	case "generator":
		dice := rand.New(rand.NewSource(1))
		both(func() { dice.Intn(6) })
	case "system-read":
		r, w, _ := os.Pipe()
		w.WriteString("abc")
		text := make([]byte, 3)
		together(func() { r.Read(text) }, func() { sink = text[1] })
	case "pooled":
		pool := sync.Pool{New: func() any { return new(bytes.Buffer) }}
		line := pool.Get().(*bytes.Buffer)
		line.WriteString("early")
		text := line.Bytes()
		pool.Put(line)
		together(func() { os.Stdout.Write(text) }, func() { line.Reset(); line.WriteString("late") })
	case "close-send":
		together(func() { defer func() { recover() }(); slots <- true }, func() { close(slots) })
	case "close-select":
		full := make(chan bool)
		together(func() {
			select {
			case full <- true:
			default:
			}
		}, func() { time.Sleep(time.Millisecond); close(full) })
	case "add-wait":
		var jobs sync.WaitGroup
		together(func() { jobs.Go(func() { time.Sleep(time.Second) }) },
			func() { time.Sleep(time.Millisecond); jobs.Wait() })
	case "copy-lock":
		guarded := &struct{ sync.Mutex }{}
		together(func() { guarded.Lock() }, func() { sink = *guarded })
	case "index":
		text := []byte("abcdef")
		together(func() { text[1] = 'x' }, func() { bytes.Index(text, []byte("ef")) })
	case "xor":
		text := []byte("abcdef")
		together(func() { sink = text[1] }, func() { subtle.XORBytes(text, []byte("ab"), []byte("cd")) })
	case "random":
		key := make([]byte, 8)
		together(func() { sink = key[1] }, func() { cryptorand.Read(key) })
	default:
		panic("unknown kind")
	}
	_ = sink
}
