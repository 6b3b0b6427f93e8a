#include "runtime/gc/collection.h"

#include <random>
#include <set>
#include <thread>

#include "tests/runtime/heap/memory_fixture.h"

namespace minigo::runtime {
namespace {

class CollectionTest : public MemoryTest {
 protected:
  void* make_cell(void* next = nullptr) {
    void* cell = cache.allocate(pointer);
    word(cell, 0) = next;
    return cell;
  }
  Finalizer call_with(void* argument) {
    return {.argument = {pointer, reinterpret_cast<uint64_t>(argument)}};
  }
  std::vector<void*> take_due_arguments() {
    std::vector<void*> arguments;
    while (const auto due = heap.take_due_finalizer()) {
      arguments.push_back(reinterpret_cast<void*>(due->argument.word));
    }
    return arguments;
  }
};

TEST_F(CollectionTest, ACycleLivesWhileItIsReachableAndNoLonger) {
  void* first = make_cell();
  word(first, 0) = make_cell(first);
  collect({first});
  EXPECT_EQ(live_objects(), 2U);
  collect();
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(CollectionTest, AnInteriorPointerKeepsItsObject) {
  for (const size_t size : {24, 1000, 100'000}) {
    auto* object = static_cast<char*>(cache.allocate_bytes(size));
    EXPECT_TRUE(reaches(make_cell(object + size - 1), object)) << size;
  }
}

TEST_F(CollectionTest, OnlyTheWordsThatATypeCallsPointersAreFollowed) {
  for (const int64_t padding : {1, 20, 100, 10'000}) {
    for (const size_t count : {1, 3, 700}) {
      const Type* type = struct_of({types.array_of(padding, integer), pointer});
      void* array = cache.allocate_array(type, count);
      const size_t last = count * type->size / kWordSize - 1;
      void* followed = word(array, last) = make_cell();
      EXPECT_TRUE(reaches(array, followed)) << padding << ' ' << count;
      void* ignored = word(array, last - 1) = make_cell();
      EXPECT_FALSE(reaches(array, ignored)) << padding << ' ' << count;
    }
  }
}

TEST_F(CollectionTest, ConservativeMemoryIsScannedAtEverySizeAndBytesAtNone) {
  for (const size_t words : {2, 100, 10'000}) {
    void* scanned = cache.allocate_conservative(words * kWordSize);
    EXPECT_TRUE(reaches(scanned, word(scanned, words - 1) = make_cell())) << words;
    void* opaque = cache.allocate_bytes(words * kWordSize);
    EXPECT_FALSE(reaches(opaque, word(opaque, words - 1) = make_cell())) << words;
  }
}

TEST_F(CollectionTest, AVeryLongListNeedsNoDeepStack) {
  void* list = nullptr;
  for (int i = 0; i < 1'000'000; ++i) list = make_cell(list);
  collect({list});
  EXPECT_EQ(live_objects(), 1'000'000U);
}

TEST_F(CollectionTest, AFinalizerRevivesItsObjectAndRunsBeforeThoseItRefersTo) {
  void* inner = make_cell();
  void* outer = make_cell(inner);
  heap.set_finalizer(inner, call_with(inner));
  heap.set_finalizer(outer, call_with(outer));
  collect({outer});
  EXPECT_FALSE(heap.has_due_finalizers());
  collect();
  collect();
  EXPECT_EQ(live_objects(), 2U);
  EXPECT_EQ(take_due_arguments(), std::vector{outer});
  collect();
  EXPECT_EQ(take_due_arguments(), std::vector{inner});
  collect();
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(CollectionTest, ACleanupKeepsItsArgumentButNotItsObject) {
  void* argument = make_cell();
  heap.add_cleanup(make_cell(), call_with(argument));
  heap.remove_cleanup(heap.add_cleanup(make_cell(), call_with(nullptr)));
  collect();
  EXPECT_EQ(live_objects(), 1U);
  EXPECT_EQ(take_due_arguments(), std::vector{argument});
}

TEST_F(CollectionTest, ALeakReportCountsWhatAFinalizerCouldReach) {
  void* channel = make_cell();
  void* owner = make_cell(channel);
  heap.set_finalizer(owner, call_with(owner));
  Collection collection(heap, queue);
  EXPECT_FALSE(collection.is_marked(channel));
  collection.mark_from_finalizers();
  EXPECT_TRUE(collection.is_marked(channel));
  finish(collection);
}

TEST_F(CollectionTest, AStaleWordDoesNotReviveAFreeSlot) {
  void* kept = make_cell();
  void* freed = make_cell(make_cell());
  collect({kept});
  collect({kept, freed});
  EXPECT_EQ(live_objects(), 1U);
}

TEST_F(CollectionTest, AnObjectMadeDuringMarkingSurvivesThatCollectionAlone) {
  Collection collection(heap, queue);
  make_cell();
  cache.allocate_bytes(1 << 20);
  finish(collection);
  EXPECT_EQ(live_objects(), 2U);
  collect();
  EXPECT_EQ(live_objects(), 0U);
}

TEST_F(CollectionTest, AnObjectMadeBeforeSweepingBeginsIsNotSwept) {
  make_cell();
  Collection collection(heap, queue);
  collection.end_marking();
  void* late = make_cell(this);
  EXPECT_TRUE(collection.is_marked(late));
  collection.finish();
  for (int i = 0; i < 100'000; ++i) make_cell();
  EXPECT_EQ(word(late, 0), this);
}

TEST_F(CollectionTest, OnlyTheBarrierSavesAnObjectThatMovesBehindTheMarker) {
  for (const bool has_barrier : {true, false}) {
    void* hidden = make_cell();
    void* unscanned = make_cell(hidden);
    void* scanned = make_cell();
    Collection collection(heap, queue);
    has_barrier ? barrier.turn_on(queue) : barrier.turn_off();
    mark_from({scanned});
    word(scanned, 0) = hidden;
    barrier.before_write(unscanned);
    word(unscanned, 0) = nullptr;
    barrier.flush();
    mark_from({unscanned});
    EXPECT_EQ(collection.find_missed_object([&](Marker& marker) { marker.add_root(scanned); }),
              has_barrier ? nullptr : hidden);
    finish(collection);
  }
}

TEST_F(CollectionTest, AllocationDuringMarkingCostsWorkInProportion) {
  void* list = nullptr;
  for (int i = 0; i < 100'000; ++i) list = make_cell(list);
  collect({list});
  Collection collection(heap, queue);
  const auto expected_work = static_cast<double>(collection.begin_pacing());
  const HeapStatistics before = heap.statistics();
  cache.allocate_bytes((before.next_collection_bytes - before.allocated_bytes) / 2);
  EXPECT_NEAR(static_cast<double>(cache.take_debt()), expected_work / 2, expected_work / 100);
  finish(collection);
}

// The model is a search of the same random graph.
TEST_F(CollectionTest, PropertyAnyNumberOfThreadsMarkExactlyWhatIsReachable) {
  for (size_t thread_count = 1; thread_count <= 4; ++thread_count) {
    std::mt19937_64 random(thread_count);
    std::vector<void*> nodes(30'000);
    std::vector<std::vector<size_t>> edges(nodes.size());
    for (size_t i = 0; i < nodes.size(); ++i) {
      edges[i].resize(i == 0 ? 5000 : 1 + random() % 2 * (random() % 12));
      nodes[i] = cache.allocate_array(pointer, edges[i].size());
    }
    for (size_t i = 0; i < nodes.size(); ++i) {
      for (size_t j = 0; j < edges[i].size(); ++j) {
        edges[i][j] = random() % 2 == 0 ? i : random() % nodes.size();
        word(nodes[i], j) = nodes[edges[i][j]];
      }
    }
    std::set<size_t> reachable;
    for (std::vector<size_t> pending{0}; !pending.empty();) {
      const size_t node = pending.back();
      pending.pop_back();
      if (reachable.insert(node).second) {
        pending.insert(pending.end(), edges[node].begin(), edges[node].end());
      }
    }

    Collection collection(heap, queue);
    Marker(queue).add_root(nodes[0]);
    const auto take_turns = [&] {
      while (Marker(queue).mark(4096)) {
      }
    };
    std::vector<std::thread> threads;
    while (threads.size() < thread_count) threads.emplace_back(take_turns);
    for (std::thread& thread : threads) thread.join();
    for (size_t i = 0; i < nodes.size(); ++i) {
      ASSERT_EQ(collection.is_marked(nodes[i]), reachable.contains(i)) << thread_count;
    }
    finish(collection);
  }
}

}  // namespace
}  // namespace minigo::runtime
