package runtime

// The metrics that other packages count, newest first.
var addedMetrics *addedMetric

type addedMetric struct {
	name string
	read func() uint64
	next *addedMetric
}

func addMetric(name string, read func() uint64) {
	addedMetrics = &addedMetric{name, read, addedMetrics}
}
