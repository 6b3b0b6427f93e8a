package metrics

import "math"

//minigo:additions

// The counts by size have one for each class, and then one for all larger objects.
func countBySize() (allocated, freed []uint64)
func classSizes() []uint64

// These count durations, in the buckets that shortestDuration describes.
func countPauses(ofCollections bool) (stopping, total []uint64)
func countLatencies() []uint64
func shortestDuration(bucket int) (nanoseconds int64)

func (r *reading) histogram(name string) *Float64Histogram {
	switch name {
	case "/gc/heap/allocs-by-size:bytes":
		r.takeCensus()
		return bySize(r.allocated)
	case "/gc/heap/frees-by-size:bytes":
		r.takeCensus()
		return bySize(r.freed)
	case "/sched/latencies:seconds":
		return byDuration(countLatencies())
	case "/sched/pauses/stopping/gc:seconds", "/sched/pauses/stopping/other:seconds":
		stopping, _ := countPauses(name == "/sched/pauses/stopping/gc:seconds")
		return byDuration(stopping)
	case "/sched/pauses/total/gc:seconds", "/gc/pauses:seconds", "/sched/pauses/total/other:seconds":
		_, total := countPauses(name != "/sched/pauses/total/other:seconds")
		return byDuration(total)
	}
	return byDuration([]uint64{0})
}

func (r *reading) takeCensus() {
	if r.allocated == nil {
		r.allocated, r.freed = countBySize()
	}
}

// A bucket excludes its upper bound, and a class includes its size.
func bySize(counts []uint64) *Float64Histogram {
	bounds := []float64{1}
	for _, size := range classSizes() {
		bounds = append(bounds, float64(size+1))
	}
	return &Float64Histogram{Counts: counts, Buckets: append(bounds, math.Inf(1))}
}

// As in Go, the first bucket is for negative durations, and so stays empty.
func byDuration(counts []uint64) *Float64Histogram {
	bounds := []float64{math.Inf(-1)}
	for bucket := range counts {
		bounds = append(bounds, float64(shortestDuration(bucket))/1e9)
	}
	return &Float64Histogram{
		Counts:  append([]uint64{0}, counts...),
		Buckets: append(bounds, math.Inf(1)),
	}
}
