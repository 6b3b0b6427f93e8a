// Buffers, readers, writers and scanners agree with Go on seeded random sequences of operations.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
)

func some(most int) string {
	return text(most, "a", "bc", "defgh", " ", "\n", "\r\n", "\r", "世", "\xe4")
}

// A trickle hands out a few bytes at a time, and may give the last ones together with io.EOF.
type trickle struct {
	rest  string
	most  int
	eager bool
}

func (t *trickle) Read(p []byte) (int, error) {
	n := copy(p[:min(len(p), t.most)], t.rest)
	if t.rest = t.rest[n:]; t.rest == "" && (n == 0 || t.eager) {
		return n, io.EOF
	}
	return n, nil
}

// A recorder notes each write, and fails once it has had enough.
type recorder struct {
	writes []string
	room   int
}

func (r *recorder) Write(p []byte) (int, error) {
	n := min(len(p), r.room)
	if r.writes, r.room = append(r.writes, string(p[:n])), r.room-n; n < len(p) {
		return n, io.ErrClosedPipe
	}
	return n, nil
}

func run(input string, operations ...func() string) string {
	log := fmt.Sprintf("%q", input)
	for range 25 {
		chosen := below(len(operations))
		log += fmt.Sprint(" ", chosen, ":", operations[chosen]())
	}
	return log
}

func brief(values ...any) string { return strings.ReplaceAll(fmt.Sprint(values), "\n", "$") }

type scanner interface {
	io.Reader
	io.ByteScanner
	io.RuneScanner
	io.WriterTo
}

func reads(r scanner, more ...func() string) []func() string {
	return append(more,
		func() string { return brief(r.ReadByte()) },
		func() string { return brief(r.ReadRune()) },
		func() string { return brief(r.UnreadByte()) },
		func() string { return brief(r.UnreadRune()) },
		func() string {
			p := make([]byte, below(20))
			n, err := r.Read(p)
			return brief(len(p), p[:n], err)
		})
}

func main() {
	const count = 200
	digest("bufio.Reader", count, func() string {
		s := some(40)
		r := bufio.NewReaderSize(&trickle{s, 1 + below(20), below(2) == 0}, 16)
		return run(s, reads(r,
			func() string { return brief(r.Peek(below(20) - 1)) },
			func() string { return brief(r.Discard(below(6) - 1)) },
			func() string { return brief(r.ReadLine()) },
			func() string { return brief(r.ReadSlice(' ')) },
			func() string { return brief(r.ReadString('\n')) },
			func() string { return brief(r.Buffered()) })...)
	})
	digest("bufio.Writer", count, func() string {
		sink := &recorder{room: below(200)}
		w := bufio.NewWriterSize(sink, 4+below(12))
		return run("",
			func() string { return brief(w.Write([]byte(some(8)))) },
			func() string { return brief(w.WriteString(some(8))) },
			func() string { return brief(w.WriteByte('x')) },
			func() string { return brief(w.WriteRune('世')) },
			func() string { return brief(w.ReadFrom(&trickle{some(8), 5, below(2) == 0})) },
			func() string { return brief(w.Buffered(), w.Flush()) }) + show(sink.writes)
	})
	digest("bufio.Scanner", count, func() string {
		s := some(30)
		words := bufio.NewScanner(&trickle{s, 1 + below(9), below(2) == 0})
		words.Split([]bufio.SplitFunc{bufio.ScanLines, bufio.ScanWords, bufio.ScanRunes, bufio.ScanBytes}[below(4)])
		words.Buffer(make([]byte, below(8)), 8+below(30))
		var tokens []string
		for words.Scan() {
			tokens = append(tokens, words.Text())
		}
		return show(s, tokens) + brief(words.Err())
	})
	digest("bytes.Buffer", count, func() string {
		b := new(bytes.Buffer)
		return run("", reads(b,
			func() string { return brief(b.WriteString(some(20))) },
			func() string { return brief(b.WriteRune('é')) },
			func() string { return brief(b.ReadString('\n')) },
			func() string { return brief(b.Next(below(5))) },
			func() string { b.Truncate(below(b.Len() + 1)); return brief(b.Len()) },
			func() string { return brief(b.WriteTo(&recorder{room: below(9)})) })...)
	})
	digest("strings.Reader", count, func() string {
		s := some(20)
		r := strings.NewReader(s)
		return run(s, reads(r,
			func() string { return brief(r.Seek(int64(below(20)-8), below(4))) },
			func() string { return brief(r.ReadAt(make([]byte, below(9)), int64(below(20)-1))) },
			func() string { return brief(r.Len()) },
			func() string { return brief(r.WriteTo(&recorder{room: below(9)})) })...)
	})
}

var state uint64 = 1

func below(n int) int {
	state = state*6364136223846793005 + 1442695040888963407
	return int(state>>33) % n
}

func text(most int, pieces ...string) (s string) {
	for range below(most + 1) {
		s += pieces[below(len(pieces))]
	}
	return s
}

// digest prints a checksum of many results. With an argument, the program prints them all.
func digest(name string, count int, result func() string) {
	var sum uint64
	for range count {
		line := result()
		if len(os.Args) > 1 {
			fmt.Println(name, line)
		}
		for i := range len(line) {
			sum = sum*1099511628211 + uint64(line[i])
		}
	}
	fmt.Printf("%s %016x\n", name, sum)
}

func show(values ...any) string { return fmt.Sprintf("%#v", values) }
