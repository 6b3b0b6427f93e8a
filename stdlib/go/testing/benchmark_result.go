package testing

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"time"
)

// BenchmarkResult is what the last and longest run of a benchmark measured.
type BenchmarkResult struct {
	N         int           // Iterations.
	T         time.Duration // For all of them, like MemAllocs and MemBytes.
	Bytes     int64         // For one: see SetBytes.
	MemAllocs uint64
	MemBytes  uint64
	Extra     map[string]float64 // ReportMetric's figures, by unit.
}

// perIteration divides a total, unless ReportMetric has given the figure.
func (r BenchmarkResult) perIteration(unit string, total int64) int64 {
	if figure, given := r.Extra[unit]; given {
		return int64(figure)
	}
	if r.N <= 0 {
		return 0
	}
	return total / int64(r.N)
}

// NsPerOp returns the nanoseconds that an iteration took.
func (r BenchmarkResult) NsPerOp() int64 { return r.perIteration("ns/op", int64(r.T)) }

// AllocsPerOp returns how many allocations an iteration made.
func (r BenchmarkResult) AllocsPerOp() int64 { return r.perIteration("allocs/op", int64(r.MemAllocs)) }

// AllocedBytesPerOp returns how many bytes an iteration allocated.
func (r BenchmarkResult) AllocedBytesPerOp() int64 { return r.perIteration("B/op", int64(r.MemBytes)) }

// MemString returns the two columns that -benchmem adds.
func (r BenchmarkResult) MemString() string {
	return fmt.Sprintf("%8d B/op\t%8d allocs/op", r.AllocedBytesPerOp(), r.AllocsPerOp())
}

// String returns the columns of a benchmark's row, without its name or MemString.
func (r BenchmarkResult) String() string {
	figures := map[string]float64{"ns/op": float64(r.T) / float64(r.N)}
	if r.Bytes > 0 && r.T > 0 {
		figures["MB/s"] = float64(r.Bytes) * float64(r.N) / 1e6 / r.T.Seconds()
	}
	maps.Copy(figures, r.Extra)
	row := fmt.Sprintf("%8d", r.N)
	if figures["ns/op"] != 0 {
		row += column(figures["ns/op"], "ns/op")
	}
	if figures["MB/s"] != 0 {
		row += fmt.Sprintf("\t%7.2f MB/s", figures["MB/s"])
	}
	for _, unit := range slices.Sorted(maps.Keys(figures)) {
		if unit != "ns/op" && unit != "MB/s" && unit != "B/op" && unit != "allocs/op" {
			row += column(figures[unit], unit)
		}
	}
	return row
}

// column shows four significant digits or more, with the decimal points of all rows in line.
func column(figure float64, unit string) string {
	decimals := 0
	for size := math.Abs(figure); size != 0 && size < 999.95 && decimals < 7; size *= 10 {
		decimals++
	}
	return fmt.Sprintf("\t%*.*f %s", 10+decimals+min(decimals, 1), decimals, figure, unit)
}
