#include "runtime/maps/map.h"

#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <random>
#include <set>

#include "tests/runtime/heap/memory_fixture.h"

namespace minigo::runtime {
namespace {

uint64_t& number(const void* address) {
  return *static_cast<uint64_t*>(const_cast<void*>(address));
}

class MapTest : public MemoryTest {
 protected:
  // Writes the key that stands for a number.
  using KeyMaker = std::function<void(uint64_t number, void* key)>;

  std::multiset<uint64_t> elements_of(const Map* map, uint64_t random) {
    std::multiset<uint64_t> elements;
    MapIterator iterator = map_iterate(map, random);
    while (map_next(barrier, iterator) == MapStatus::Ok && iterator.key != nullptr) {
      elements.insert(number(iterator.element));
    }
    return elements;
  }

  // Applies the same random operations to a map and to a std::map, with collections in between.
  void compare_with_model(const Type* type, uint64_t key_count, const KeyMaker& make_key) {
    std::mt19937_64 random(key_count);
    Map* map = map_make(cache, type);
    std::map<uint64_t, uint64_t> model;
    for (uint64_t step = 1; step <= 20'000; ++step) {
      const uint64_t chosen = random() % key_count;
      uint64_t key[3] = {};
      make_key(chosen, key);
      const void* address = key;
      const void* found = map_find(type, map, address).element;
      ASSERT_EQ(found != nullptr, model.contains(chosen)) << "step " << step;
      if (random() % 5 < (step / 2500 % 2 == 0 ? 4 : 1)) {
        uint64_t& element = number(map_assign(cache, barrier, map, address).element);
        ASSERT_EQ(element, model[chosen]) << "step " << step;
        element = model[chosen] = step;
      } else {
        ASSERT_EQ(map_erase(barrier, type, map, address), MapStatus::Ok);
        model.erase(chosen);
      }
      ASSERT_EQ(map_length(map), std::ssize(model));
      if (step % 500 != 0) continue;

      collect({map});
      std::multiset<uint64_t> expected;
      for (const auto& entry : model) expected.insert(entry.second);
      ASSERT_EQ(elements_of(map, random()), expected) << "step " << step;
      if (random() % 10 == 0 && map_clear(barrier, map) == MapStatus::Ok) model.clear();
    }
  }

  String text_of(uint64_t value) { return cache.copy_string(std::to_string(value)); }

  const Type* const numbers = types.map_of(integer, integer);
};

TEST_F(MapTest, PropertyIntegerKeysOfEveryWidthBehaveAsTheModel) {
  const auto make = [](uint64_t value, void* key) { number(key) = value; };
  compare_with_model(types.map_of(byte, integer), 7, make);
  compare_with_model(types.map_of(types.basic(Kind::Int16), integer), 40, make);
  compare_with_model(types.map_of(types.basic(Kind::Int32), integer), 500, make);
  compare_with_model(numbers, 3000, [](uint64_t value, void* key) { number(key) = value << 40; });
}

TEST_F(MapTest, PropertyStringKeysAndLargeElementsBehaveAsTheModel) {
  compare_with_model(
      types.map_of(string, types.array_of(40, integer)), 900,
      [&](uint64_t value, void* key) { *static_cast<String*>(key) = text_of(value); });
}

TEST_F(MapTest, PropertyStructAndInterfaceKeysBehaveAsTheModel) {
  compare_with_model(
      types.map_of(struct_of({integer, integer}), integer), 600,
      [](uint64_t value, void* key) { static_cast<uint64_t*>(key)[value % 2] = value; });
  compare_with_model(types.map_of(any, integer), 700, [&](uint64_t value, void* key) {
    const String text = text_of(value);
    *static_cast<Interface*>(key) =
        value % 2 == 0 ? cache.pack(integer, &value) : cache.pack(string, &text);
  });
}

TEST_F(MapTest, ALargeMapGrowsOneSmallTableAtATime) {
  constexpr uint64_t kCount = 200'000;
  for (const int64_t hint : {0, 100'000}) {
    Map* map = map_make(cache, numbers, hint);
    std::multiset<uint64_t> expected;
    for (uint64_t key = 0; key < kCount; ++key) {
      expected.insert(number(map_assign(cache, barrier, map, key).element) = key);
    }
    collect({map});
    for (uint64_t key = 0; key < kCount; ++key) {
      ASSERT_EQ(number(map_find(map, key).element), key);
      ASSERT_LE(map->table_for(hash_key(key, map->seed))->slot_count(), 16384U);
    }
    EXPECT_EQ(elements_of(map, 0x9e3779b97f4a7c15), expected);
    map_clear(barrier, map);
    map_assign(cache, barrier, map, kCount);
    EXPECT_EQ(elements_of(map, 1).size(), 1U);
  }
}

TEST_F(MapTest, AnIteratorSeesEachOldEntryOnceWhileTablesSplit) {
  for (const uint64_t count : {10'000, 40'000}) {
    Map* map = map_make(cache, numbers);
    uint64_t next = 0;
    while (next < count) map_assign(cache, barrier, map, next++);
    std::map<uint64_t, int> visits;
    MapIterator iterator = map_iterate(map, count * 0x9e3779b97f4a7c15);
    while (map_next(barrier, iterator) == MapStatus::Ok && iterator.key != nullptr) {
      ASSERT_EQ(++visits[number(iterator.key)], 1);
      for (int i = 0; i < 4 && next < 5 * count; ++i) map_assign(cache, barrier, map, next++);
    }
    EXPECT_EQ(std::distance(visits.begin(), visits.lower_bound(count)), count);
  }
}

TEST_F(MapTest, TheFastAndGeneralFormsFindEachOthersEntries) {
  const Type* type = types.map_of(string, integer);
  Map* map = map_make(cache, type, 100);
  const String first = String::of("first"), second = String::of("second");
  const void* element = map_assign(cache, barrier, map, first).element;
  EXPECT_EQ(map_find(type, map, &first).element, element);
  element = map_assign(cache, barrier, map, &second).element;
  EXPECT_EQ(map_find(map, second).element, element);
  map_erase(barrier, map, second);
  EXPECT_EQ(map_find(type, map, &second).element, nullptr);
}

TEST_F(MapTest, AnIterationSeesUpdatesAndDeletionsAcrossGrowth) {
  Map* map = map_make(cache, numbers);
  for (uint64_t key = 0; key < 100; ++key) map_assign(cache, barrier, map, key);
  MapIterator iterator = map_iterate(map, 12345);
  for (uint64_t key = 0; key < 1000; ++key)
    number(map_assign(cache, barrier, map, key).element) = key + 1;
  for (uint64_t key = 0; key < 100; key += 2) map_erase(barrier, map, key);
  std::set<uint64_t> seen;
  while (map_next(barrier, iterator) == MapStatus::Ok && iterator.key != nullptr) {
    EXPECT_EQ(number(iterator.element), number(iterator.key) + 1);
    EXPECT_TRUE(seen.insert(number(iterator.key)).second);
  }
  for (uint64_t key = 0; key < 100; ++key) EXPECT_EQ(seen.contains(key), key % 2 == 1) << key;
}

TEST_F(MapTest, EveryNaNIsANewKeyThatOnlyClearRemoves) {
  const Type* type = types.map_of(real, integer);
  Map* map = map_make(cache, type);
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (int i = 0; i < 100; ++i) map_assign(cache, barrier, map, &nan);
  map_erase(barrier, type, map, &nan);
  EXPECT_EQ(map_find(type, map, &nan).element, nullptr);
  EXPECT_EQ(elements_of(map, 0).size(), 100U);

  MapIterator iterator = map_iterate(map, 0);
  for (int i = 0; i < 100; ++i) map_assign(cache, barrier, map, &nan);
  map_next(barrier, iterator);
  EXPECT_NE(iterator.key, nullptr);
  map_clear(barrier, map);
  map_next(barrier, iterator);
  EXPECT_EQ(iterator.key, nullptr);
}

TEST_F(MapTest, AssigningToAnEqualKeyReplacesIt) {
  Map* map = map_make(cache, types.map_of(real, struct_of({})));
  for (const double zero : {0.0, -0.0}) map_assign(cache, barrier, map, &zero);
  MapIterator iterator = map_iterate(map, 0);
  map_next(barrier, iterator);
  EXPECT_EQ(map_length(map), 1);
  EXPECT_TRUE(std::signbit(*static_cast<const double*>(iterator.key)));
}

TEST_F(MapTest, AssigningToAnEqualStringLetsGoOfTheOldOne) {
  Map* map = map_make(cache, types.map_of(string, integer));
  const String first = text_of(7), second = text_of(7);
  map_assign(cache, barrier, map, first);
  map_assign(cache, barrier, map, second);
  EXPECT_TRUE(reaches(map, second.data));
  EXPECT_FALSE(reaches(map, first.data));
}

TEST_F(MapTest, AnUnhashableKeyIsReportedEvenByANilMap) {
  const Type* type = types.map_of(any, integer);
  const Interface key{numbers, 0};
  EXPECT_EQ(map_find(type, nullptr, &key).status, MapStatus::Unhashable);
  EXPECT_EQ(map_erase(barrier, type, nullptr, &key), MapStatus::Unhashable);
  EXPECT_EQ(map_assign(cache, barrier, map_make(cache, type), &key).status, MapStatus::Unhashable);
}

TEST_F(MapTest, EveryOperationNoticesAWriteInProgress) {
  Map* map = map_make(cache, numbers);
  map_assign(cache, barrier, map, uint64_t{1});
  MapIterator iterator = map_iterate(map, 0);
  map->writing = true;
  EXPECT_EQ(map_assign(cache, barrier, map, uint64_t{2}).status, MapStatus::Concurrent);
  EXPECT_EQ(map_find(map, uint64_t{1}).status, MapStatus::Concurrent);
  EXPECT_EQ(map_erase(barrier, map, uint64_t{1}), MapStatus::Concurrent);
  EXPECT_EQ(map_clear(barrier, map), MapStatus::Concurrent);
  EXPECT_EQ(map_next(barrier, iterator), MapStatus::Concurrent);
}

TEST_F(MapTest, AMapUsedAsAQueueStaysSmall) {
  Map* map = map_make(cache, numbers);
  for (uint64_t key = 0; key < 100'000; ++key) {
    map_assign(cache, barrier, map, key);
    map_erase(barrier, map, key - 100);
  }
  EXPECT_LE(map->table.load()->slot_count(), 256U);
}

TEST_F(MapTest, ADeletedElementIsNoLongerReachable) {
  Map* map = map_make(cache, types.map_of(integer, pointer));
  void* object = word(map_assign(cache, barrier, map, uint64_t{1}).element, 0) =
      cache.allocate(integer);
  EXPECT_TRUE(reaches(map, object));
  map_erase(barrier, map, uint64_t{1});
  EXPECT_FALSE(reaches(map, object));
}

}  // namespace
}  // namespace minigo::runtime
