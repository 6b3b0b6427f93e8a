// The curve P-256, which Go has in assembly. Go's portable code still walks through the scalars,
// and calls these for each step.//
// Points are added by the complete formulas of Renes, Costello and Batina (2016). They have no
// special case for infinity or for equal points, so the time that they take tells nothing.
#include <array>
#include <cstdint>

#include "stdlib/native/residue.h"
#include "vm/native/native.h"

namespace minigo::stdlib {
namespace p256 {
namespace {

struct FieldPrime {
  static constexpr uint64_t kWords[] = {0xffffffffffffffff, 0x00000000ffffffff, 0x0000000000000000,
                                        0xffffffff00000001};
  static constexpr uint64_t kNegatedInverse = 1;
};
using Element = Residue<FieldPrime>;

struct GroupOrder {
  static constexpr uint64_t kWords[] = {0xf3b9cac2fc632551, 0xbce6faada7179e84, 0xffffffffffffffff,
                                        0xffffffff00000000};
  static constexpr uint64_t kNegatedInverse = 0xccd1c8aaee00bc4f;
};
using Scalar = Residue<GroupOrder>;

// The curve is y² = x³ - 3x + b.
constexpr Element kB = {0xd89cdf6229c4bddf, 0xacf005cd78843090, 0xe5a220abf7212ed6,
                        0xdc30061d04874834};

// It stands for (x/z, y/z).
struct Point {
  Element x, y, z;
};

struct AffinePoint {
  Element x, y;
};

// Of two points: xx is x₁x₂, xy is x₁y₂ + x₂y₁, and so on.
struct Products {
  Element xx, yy, zz, xy, xz, yz;
};

Element twice(const Element& value) { return value + value; }
Element thrice(const Element& value) { return value + value + value; }

// A doubled point's z has a shorter formula.
template <bool kIsDoubling>
Point sum_from(const Products& of) {
  const Element offset = thrice(of.xz - kB * of.zz);
  const Element above = of.yy + offset;
  const Element below = of.yy - offset;
  const Element zz3 = thrice(of.zz);
  const Element mixed = thrice(kB * of.xz - zz3 - of.xx);
  const Element slope = thrice(of.xx) - zz3;
  return {above * of.xy - mixed * of.yz, above * below + mixed * slope,
          kIsDoubling ? twice(twice(of.yy * of.yz)) : below * of.yz + slope * of.xy};
}

void add_points(Point& sum, const Point& p, const Point& q) {
  const Element xx = p.x * q.x;
  const Element yy = p.y * q.y;
  const Element zz = p.z * q.z;
  sum = sum_from<false>({xx, yy, zz, (p.x + p.y) * (q.x + q.y) - xx - yy,
                         (p.x + p.z) * (q.x + q.z) - xx - zz, (p.y + p.z) * (q.y + q.z) - yy - zz});
}

// Infinity has no affine form, so a flag stands for it.
void add_affine_point(Point& sum, const Point& p, const AffinePoint& q, uint64_t q_is_infinity) {
  const Element xx = p.x * q.x;
  const Element yy = p.y * q.y;
  Point result = sum_from<false>(
      {xx, yy, p.z, (p.x + p.y) * (q.x + q.y) - xx - yy, p.x + q.x * p.z, p.y + q.y * p.z});
  result.x.assign_if(q_is_infinity, p.x);
  result.y.assign_if(q_is_infinity, p.y);
  result.z.assign_if(q_is_infinity, p.z);
  sum = result;
}

void double_point(Point& result, const Point& p) {
  result = sum_from<true>(
      {p.x * p.x, p.y * p.y, p.z * p.z, twice(p.x * p.y), twice(p.x * p.z), twice(p.y * p.z)});
}

// Reads every entry, so that the cache does not tell which was wanted. They count from 1.
void select_point(const std::array<AffinePoint, 32>& table, AffinePoint& result, uint8_t wanted) {
  AffinePoint chosen = result;
  uint8_t number = 0;
  for (const AffinePoint& entry : table) {
    const auto is_wanted = static_cast<uint64_t>(++number == wanted);
    chosen.x.assign_if(is_wanted, entry.x);
    chosen.y.assign_if(is_wanted, entry.y);
  }
  result = chosen;
}

// By Fermat's little theorem, the inverse is the power order - 2. That exponent is no secret, so
// its hexadecimal digits may index a table. The scalar comes and goes as a plain number.
void invert_scalar(Scalar& scalar) {
  constexpr Scalar kTwoToThe512 = {0x83244c95be79eea2, 0x4699799c49bd6fa6, 0x2845b2392b6bec59,
                                   0x66e12d94f3d95620};
  constexpr Scalar kPlainOne = {1};
  std::array<Scalar, 16> powers = {kPlainOne * kTwoToThe512, scalar * kTwoToThe512};
  for (size_t i = 2; i < powers.size(); ++i) powers[i] = powers[i - 1] * powers[1];
  Scalar power = powers[0];
  for (size_t i = 4; i-- > 0;) {
    const uint64_t exponent = GroupOrder::kWords[i] - (i == 0 ? 2 : 0);
    for (int shift = 60; shift >= 0; shift -= 4) {
      for (int bit = 0; bit < 4; ++bit) power = power * power;
      power = power * powers[exponent >> shift & 15];
    }
  }
  scalar = power * kPlainOne;
}

}  // namespace
}  // namespace p256

void bind_p256_field(vm::NativePackage& package) {
  using p256::Element;
  package.bind("p256Mul",
               [](Element& result, const Element& a, const Element& b) { result = a * b; });
  package.bind("p256Square", [](Element& result, const Element& a) { result = a * a; });
}

void bind_p256_points(vm::NativePackage& package) {
  package.bind<&p256::add_points>("p256AddPoints");
  package.bind<&p256::add_affine_point>("p256AddAffinePoint");
  package.bind<&p256::double_point>("p256DoublePoint");
  package.bind<&p256::select_point>("p256AffineTable.Select");
  package.bind<&p256::invert_scalar>("p256InvertScalar");
}

}  // namespace minigo::stdlib
