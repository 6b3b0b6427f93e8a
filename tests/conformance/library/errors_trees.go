// Is, As and AsType search everything that Errorf and Join wrap, depth first.
package main

import (
	"errors"
	"fmt"
)

type code int

func (c code) Error() string        { return fmt.Sprint("code ", int(c)) }
func (c code) Is(target error) bool { return target == errors.ErrUnsupported && c == 501 }

type list []string

func (l list) Error() string { return fmt.Sprint([]string(l)) }

type disguised struct{}

func (*disguised) Error() string { return "disguised" }
func (*disguised) As(target any) bool {
	c, ok := target.(*code)
	if ok {
		*c = -1
	}
	return ok
}

func try(f func()) {
	defer func() { fmt.Println(recover()) }()
	f()
}

func main() {
	base := errors.New("base")
	one := fmt.Errorf("one: %w", base)
	two := fmt.Errorf("%[2]w and %[1]w", code(501), list{"a"})
	all := errors.Join(nil, one, two)
	fmt.Printf("%q %T %T %T %T\n", all, base, one, two, all)
	fmt.Println(errors.Unwrap(one) == base, errors.Unwrap(two), errors.Join(nil, nil), base == errors.New("base"))
	fmt.Println(errors.Is(all, base), errors.Is(all, errors.ErrUnsupported), errors.Is(all, code(1)), errors.Is(all, list{"a"}))
	fmt.Println(errors.Is(nil, nil), errors.Is(base, nil), fmt.Errorf("%w", any(3)), fmt.Errorf("%w", nil))

	var c code
	var l list
	var matcher interface{ Is(error) bool }
	fmt.Println(errors.As(all, &c), errors.As(all, &l), errors.As(all, &matcher), errors.As(one, &c))
	fmt.Println(c, l, matcher)
	fmt.Println(errors.AsType[code](errors.Join(base, &disguised{}, code(2))))
	fmt.Println(errors.AsType[*disguised](all))

	for _, target := range []any{nil, c, (*code)(nil), new(int)} {
		try(func() { errors.As(base, target) })
	}
}
