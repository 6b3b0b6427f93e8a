// What small programs commonly ask of the library: formatting, text, collections and errors.
package main

import (
	"bytes"
	"cmp"
	"container/heap"
	"container/list"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"math/rand"
	randv2 "math/rand/v2"
	"os"
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type point struct {
	X, Y float64
	Name string
	next *point
}

type colour int

func (c colour) String() string { return "red" }

type queue struct{ sort.IntSlice }

func (q *queue) Push(x any) { q.IntSlice = append(q.IntSlice, x.(int)) }
func (q *queue) Pop() any {
	last := q.IntSlice[q.Len()-1]
	q.IntSlice = q.IntSlice[:q.Len()-1]
	return last
}

func formatting() {
	p := point{1.5, 2e30, "a", nil}
	values := []any{1, int64(-2), uint8(3), 'x', 2.5, float32(0.1), 2i, "s", true, nil, p, &p, colour(1),
		[]int{1}, []string{"a"}, []byte("b"), [2]bool{}, map[string]int{"a": 1, "b": 2},
		map[int]any{1: 1.0, 2: nil}, errors.New("e")}
	fmt.Println(values...)
	fmt.Print(values...)
	for _, value := range values {
		fmt.Printf("%v %+v %#v %T %8v %-8v\n", value, value, value, value, value, value)
	}
	fmt.Printf("%d %05d %x %b %c %q %U %s %q %x %t %p %%\n", 1, 2, 3, 4, 'a', 'b', 'c', "d", "é\n", "f", true, &p)
	fmt.Printf("%f %.2f %8.3f %e %g %*d %.0f\n", 1.0, math.Pi, 1e9, 2.5, 1e-7, 3, 4, 0.5)
	fmt.Fprintln(os.Stderr, fmt.Sprint(1, "a"), fmt.Sprintf("%d", 1), fmt.Sprintln(2))
	fmt.Fprintf(os.Stdout, "%s\n", fmt.Appendf(nil, "%d", 1))
	fmt.Fprint(os.Stdout, "\n")
	var number int
	var word string
	fmt.Sscanf("1 a", "%d %s", &number, &word)
	fmt.Sscan("1 a", &number, &word)
}

func text() {
	const line = "  The quick brown fox, 12.5 é  "
	var b strings.Builder
	b.Grow(8)
	b.WriteString(line)
	b.WriteByte('a')
	b.WriteRune('é')
	fmt.Fprintf(&b, "%d", b.Len())
	before, _, _ := strings.Cut(line, ",")
	for _, s := range []string{before, b.String()} {
		fmt.Println(strings.Fields(s), strings.Split(s, " "), strings.SplitN(s, "ck", 2), strings.Split(s, ""),
			strings.Join([]string{s, s}, ","), strings.ToUpper(s), strings.ToLower(s), strings.TrimSpace(s),
			strings.Trim(s, " T"), strings.TrimLeft(s, " "), strings.TrimRight(s, "\n "),
			strings.TrimPrefix(s, " "), strings.TrimSuffix(s, " "), strings.Contains(s, "fox"),
			strings.ContainsRune(s, 'q'), strings.ContainsAny(s, "xyz"), strings.Index(s, "brown"),
			strings.LastIndex(s, "ow"), strings.HasPrefix(s, "a"), strings.HasSuffix(s, "a"),
			strings.Repeat(s, 3), strings.ReplaceAll(s, "o", "0"), strings.Count(s, "o"),
			strings.EqualFold(s, line), strings.Map(unicode.ToUpper, s), strings.FieldsFunc(s, unicode.IsPunct),
			strings.NewReplacer("a", "bc", "<", "&lt;").Replace(s), utf8.RuneCountInString(s), utf8.ValidString(s))
	}
	for _, r := range line {
		_ = unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsSpace(r) || unicode.IsUpper(r) || unicode.IsLower(r)
	}
	buffer := bytes.NewBufferString(line)
	buffer.Write(bytes.TrimSpace(bytes.ToUpper([]byte(line))))
	buffer.WriteString(line)
	buffer.WriteByte('\n')
	fmt.Println(buffer.String(), bytes.Split(buffer.Bytes(), []byte(" ")), bytes.Equal(nil, nil), bytes.Contains(buffer.Bytes(), []byte("ox")))
	for _, s := range []string{"12", "-1.5e3", "true"} {
		fmt.Println(strconv.Atoi(s))
		fmt.Println(strconv.ParseInt(s, 10, 64))
		fmt.Println(strconv.ParseFloat(s, 64))
		fmt.Println(strconv.ParseBool(s))
	}
	fmt.Println(strconv.Itoa(12345), strconv.FormatInt(-5, 2), strconv.FormatFloat(1.25, 'f', 1, 64), strconv.Quote(line))
}

func collections() {
	numbers := rand.New(rand.NewSource(1)).Perm(200)
	var words []string
	counts := map[string]int{}
	for _, n := range numbers {
		words = append(words, strconv.Itoa(n))
		counts[words[len(words)-1]]++
	}
	sort.Ints(slices.Clone(numbers))
	sort.Strings(slices.Clone(words))
	sort.Float64s([]float64{2, 1})
	sort.Sort(sort.Reverse(sort.IntSlice(slices.Clone(numbers))))
	sort.Slice(words, func(i, j int) bool { return words[i] < words[j] })
	sort.SliceStable(numbers, func(i, j int) bool { return numbers[i]%7 < numbers[j]%7 })
	slices.SortFunc(numbers, cmp.Compare)
	slices.Reverse(numbers)
	slices.Sort(numbers)
	fmt.Println(slices.Sorted(maps.Keys(counts))[0], slices.Contains(words, "1"), slices.Index(numbers, 2),
		slices.Max(numbers), slices.Equal(words, words), sort.SearchInts(numbers, 3))
	q := &queue{[]int{3, 1, 2}}
	heap.Init(q)
	heap.Push(q, 0)
	heap.Pop(q)
	l := list.New()
	l.PushBack(1)
	l.MoveToFront(l.PushFront(2))
	l.Remove(l.Front().Next())
	x := rand.Float64() + randv2.Float64() + float64(rand.Intn(3)+randv2.IntN(3))
	fmt.Println(math.Sqrt(x), math.Pow(x, 2.5), math.Abs(x), math.Floor(x), math.Ceil(x), math.Round(x), math.Max(x, 1),
		math.Min(x, 1), math.Log(x), math.Exp(x), math.Sin(x), math.Cos(x), math.Mod(x, 2), math.Inf(1), bits.OnesCount(5))
}

func failures() {
	defer func() { fmt.Println(recover()) }()
	cause := errors.New("cause")
	err := errors.Join(fmt.Errorf("step %d: %w", 1, cause), fmt.Errorf("plain"))
	var number *strconv.NumError
	fmt.Println(err, errors.Is(err, cause), errors.As(err, &number), errors.Unwrap(err))
	fmt.Println(os.Args[len(os.Args)])
}

func main() {
	formatting()
	text()
	collections()
	failures()
}
