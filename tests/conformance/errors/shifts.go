// Only integers are shifted, and an untyped operand takes its type from the context.
package main

func main() {
	var n int
	var f float64
	_ = f << 1
	_ = n << f
	_ = n << -1
	_ = n << 1.5
	_ = n << "a"
	_ = 1.5 << n
	_ = 1.0 << n
	f = 1 << n
	_ = 1<<n == 1.0
	_ = 1<<n + 1.5
	_ = float64(1 << n)
	_ = string(1 << n)
	var _ int8 = 300 << n
	var _ int8 = 1<<n + 300
	var _ int = 1.0 << n
	_ = n << (1.0 << n)
	_ = complex(1<<n, 0)
	_ = any(1.0 << n)
}
