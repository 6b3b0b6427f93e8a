// Multiplying matrices held as slices of rows and as one flat slice.
package main

import "fmt"

const n = 220

func rows() [][]float64 {
	m := make([][]float64, n)
	for i := range m {
		m[i] = make([]float64, n)
		for j := range m[i] {
			m[i][j] = float64(i-j) / n
		}
	}
	return m
}

func multiply(a, b [][]float64) [][]float64 {
	c := rows()
	for i := range a {
		for j := range b[0] {
			sum := 0.0
			for k := range b {
				sum += a[i][k] * b[k][j]
			}
			c[i][j] = sum
		}
	}
	return c
}

type matrix struct {
	size  int
	cells []int
}

func (m *matrix) at(i, j int) int { return m.cells[i*m.size+j] }

func (m *matrix) square() *matrix {
	out := &matrix{m.size, make([]int, len(m.cells))}
	for i := 0; i < m.size; i++ {
		for j := 0; j < m.size; j++ {
			sum := 0
			for k := 0; k < m.size; k++ {
				sum += m.at(i, k) * m.at(k, j)
			}
			out.cells[i*m.size+j] = sum % 1000003
		}
	}
	return out
}

func main() {
	a := rows()
	fmt.Printf("%.4f\n", multiply(multiply(a, a), a)[3][7])
	m := &matrix{n, make([]int, n*n)}
	for i := range m.cells {
		m.cells[i] = i % 17
	}
	fmt.Println(m.square().square().at(5, 9))
}
