#include "runtime/sched/duration_histogram.h"

#include <gtest/gtest.h>

#include "runtime/sched/clock.h"

namespace minigo::runtime {
namespace {

TEST(DurationHistogramTest, ABucketCountsFromItsBoundToJustBelowTheNext) {
  DurationHistogram histogram;
  for (size_t bucket = 0; bucket < DurationHistogram::kBuckets; ++bucket) {
    histogram.add(DurationHistogram::lower_bound(bucket));
    histogram.add(DurationHistogram::lower_bound(bucket + 1) - 1);
    EXPECT_EQ(histogram.count(bucket), 2) << bucket;
  }
}

TEST(DurationHistogramTest, TheEndBucketsTakeWhatIsOutOfRange) {
  DurationHistogram histogram;
  histogram.add(-1);
  histogram.add(kNever);
  EXPECT_EQ(histogram.count(0), 1);
  EXPECT_EQ(histogram.count(DurationHistogram::kBuckets - 1), 1);
}

}  // namespace
}  // namespace minigo::runtime
