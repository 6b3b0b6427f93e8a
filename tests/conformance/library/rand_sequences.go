// Seeded generators give Go's numbers, through every method of both versions of math/rand.
package main

import (
	"fmt"
	old "math/rand"
	"math/rand/v2"
	"os"
	"slices"
	"time"
)

func main() {
	const count = 700
	for _, seed := range []int64{42, 0, -7, 1 << 40} {
		r := old.New(old.NewSource(seed))
		fmt.Println(r.Intn(100), r.Int63(), r.Float64(), r.Perm(5))
		zipf := old.NewZipf(r, 1.2, 2, 1000)
		digest("old", count, func() string {
			order, data := []int{1, 2, 3, 4}, make([]byte, below(9))
			r.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
			r.Read(data)
			return show(r.Uint64(), r.Uint32(), r.Int31n(1<<30+1), r.Int63n(1<<62+1), r.Intn(1<<below(40)), r.Float32(),
				float32(r.NormFloat64()), float32(r.ExpFloat64()), zipf.Uint64(), order, data)
		})
	}
	pcg, chacha := rand.NewPCG(1, 2), rand.NewChaCha8([32]byte([]byte("chacha8: 32 bytes make its seed.")))
	for _, source := range []rand.Source{pcg, chacha} {
		r := rand.New(source)
		fmt.Println(r.IntN(100), r.Uint64(), r.Float64(), r.Perm(5))
		zipf := rand.NewZipf(r, 2, 1, 50)
		digest("v2", count, func() string {
			return show(r.Int64(), r.Int32(), r.Int(), r.Uint32(), r.Uint64N(1<<63+1), r.Int32N(1000), r.UintN(1<<below(40)),
				r.Float32(), float32(r.NormFloat64()), float32(r.ExpFloat64()), zipf.Uint64())
		})
	}
	data := make([]byte, 11)
	chacha.Read(data)
	saved, _ := chacha.MarshalBinary()
	var restored rand.ChaCha8
	fmt.Printf("%x %q %v\n", data, saved, restored.UnmarshalBinary(saved))
	restored.Read(data)
	saved, _ = pcg.MarshalBinary()
	fmt.Printf("%x %q %v %v\n", data, saved, pcg.UnmarshalBinary(saved[1:]), restored.UnmarshalBinary(saved))

	fmt.Println(slices.Sorted(slices.Values(rand.Perm(5))), rand.N(time.Second) < time.Second, old.Intn(1),
		rand.Uint64() != rand.Uint64(), old.Int63() != old.Int63(), rand.NewZipf(nil, 1, 1, 1) == nil)
	for _, f := range []func(){func() { old.Intn(0) }, func() { rand.IntN(-1) }, func() { rand.N(int8(0)) }, func() { rand.Shuffle(-1, nil) }} {
		func() {
			defer func() { fmt.Println(recover()) }()
			f()
		}()
	}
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
