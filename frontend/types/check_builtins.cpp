// Calls of the built-in functions of the universe.
#include <algorithm>

#include "frontend/types/check.h"

namespace minigo::types {
namespace {

struct Arity {
  size_t least;
  size_t most;
};

Arity arity_of(BuiltinKind kind) {
  switch (kind) {
    case BuiltinKind::Append:
    case BuiltinKind::Make:
    case BuiltinKind::Max:
    case BuiltinKind::Min:
      return {1, SIZE_MAX};
    case BuiltinKind::Print:
    case BuiltinKind::Println:
      return {0, SIZE_MAX};
    case BuiltinKind::Recover:
      return {0, 0};
    case BuiltinKind::Complex:
    case BuiltinKind::Copy:
    case BuiltinKind::Delete:
    case BuiltinKind::Add:
    case BuiltinKind::Slice:
    case BuiltinKind::String:
      return {2, 2};
    default:
      return {1, 1};
  }
}

// The element type that all the terms of a type share, if `element_of` gives one for each.
template <class ElementOf>
const Type* shared_element(const Type* type, const ElementOf& element_of) {
  const Type* shared = nullptr;
  const bool all_agree = all_underlying(type, [&](const Type* underlying) {
    const Type* own = element_of(underlying);
    if (shared == nullptr) shared = own;
    return own != nullptr && identical(own, shared);
  });
  return all_agree ? shared : nullptr;
}

const Type* slice_element(const Type* underlying) {
  return underlying->is<Slice>() ? underlying->as<Slice>()->element : nullptr;
}

// A string, or a slice of exactly byte.
bool is_text(const Type* underlying) {
  return is_string(underlying) ||
         (underlying->is<Slice>() && identical(slice_element(underlying), byte_type()));
}

class BuiltinCall {
 public:
  BuiltinCall(Environment& env, BuiltinKind kind, ExpressionId id)
      : env_(env),
        kind_(kind),
        id_(id),
        node_(env.file.get<syntax::Call>(id)),
        ids_(env.file[node_.arguments]),
        name_(env.info.object_of(node_.function)->name),
        calls_before_(env.calls_and_receives) {}

  Operand check() {
    if (node_.has_ellipsis && kind_ != BuiltinKind::Append) {
      use(env_, ids_);
      return env_.error(id_, "invalid operation: invalid use of ... with built-in {}", name_);
    }
    if (kind_ == BuiltinKind::Make || kind_ == BuiltinKind::New || kind_ == BuiltinKind::Offsetof) {
      if (!has_right_count(ids_.size())) {
        use(env_, ids_);
        return {};
      }
      if (kind_ == BuiltinKind::Offsetof) return check_offsetof(env_, ids_[0]);
      return kind_ == BuiltinKind::Make ? make() : allocate();
    }
    arguments_ = check_values(env_, ids_);
    bool are_valid = true;
    for (Operand& argument : arguments_) {
      are_valid &=
          infer_function_value(env_, argument, nullptr) && is_valid(argument.type->underlying());
    }
    return are_valid && has_right_count(arguments_.size()) ? check_with_arguments() : Operand();
  }

 private:
  bool has_right_count(size_t count) const {
    const Arity arity = arity_of(kind_);
    if (count >= arity.least && count <= arity.most) return true;
    return env_.error(id_, "invalid operation: {} arguments for {} (expected {}, found {})",
                      count < arity.least ? "not enough" : "too many", id_, arity.least, count);
  }

  Operand check_with_arguments() {
    switch (kind_) {
      case BuiltinKind::Append:
        return append();
      case BuiltinKind::Cap:
      case BuiltinKind::Len:
        return measure(arguments_[0]);
      case BuiltinKind::Clear:
        return clear(arguments_[0]);
      case BuiltinKind::Close:
        return close(arguments_[0]);
      case BuiltinKind::Complex:
        return complex(arguments_[0], arguments_[1]);
      case BuiltinKind::Copy:
        return copy(arguments_[0], arguments_[1]);
      case BuiltinKind::Delete:
        return remove(arguments_[0], arguments_[1]);
      case BuiltinKind::Imag:
      case BuiltinKind::Real:
        return complex_part(arguments_[0]);
      case BuiltinKind::Max:
      case BuiltinKind::Min:
        return extreme();
      case BuiltinKind::Panic:
        return no_value_if(assign(env_, arguments_[0], env_.context.empty_interface(), purpose()));
      case BuiltinKind::Print:
      case BuiltinKind::Println:
        note_limited(env_, id_);
        return no_value_if(std::ranges::all_of(arguments_, [&](Operand& argument) {
          return assign(env_, argument, nullptr, {"argument to built-in", node_.function});
        }));
      case BuiltinKind::Recover:
        return {Mode::Value, env_.context.empty_interface()};
      default:
        return check_unsafe_builtin(env_, kind_, arguments_);
    }
  }

  Purpose purpose() const { return {"argument to", node_.function}; }

  Operand no_value_if(bool is_error_free) const {
    return is_error_free ? Operand{Mode::NoValue, env_.context.empty_tuple()} : Operand();
  }

  const Type* require_slice(const Operand& x) const {
    if (const Type* element = shared_element(x.type, slice_element)) return element;
    if (all_underlying(x.type, slice_element)) {
      const std::vector<Term>& terms = type_set_of(x.type)->terms;
      const auto element = [](const Term& term) { return slice_element(term.type->underlying()); };
      const auto odd = std::ranges::find_if(
          terms, [&](const Term& term) { return !identical(element(term), element(terms[0])); });
      return env_.error(x, "invalid {}: mismatched slice element types {} and {} in {}", name_,
                        element(terms[0]), element(*odd), x);
    }
    return env_.error(x, "invalid {}: argument must be a slice; have {}", name_,
                      x.is_nil() ? Word(x.type) : Word(x));
  }

  // Whether bytes are to be taken from what may be a string.
  bool takes_text(const Type* element, const Operand& source) const {
    if (!identical(element, byte_type()) || !all_underlying(source.type, is_text) ||
        all_underlying(source.type, slice_element)) {
      return false;
    }
    set_final_type(env_, source.id, default_type(source.type));
    return true;
  }

  Operand append() {
    const Type* element = require_slice(arguments_[0]);
    if (!is_valid(element)) return {};
    const Operand result{Mode::Value, arguments_[0].type};
    if (!node_.has_ellipsis) {
      for (Operand& each : std::span(arguments_).subspan(1)) assign(env_, each, element, purpose());
    } else if (arguments_.size() > ids_.size()) {
      env_.error(id_, "cannot use ... with {}-valued {}", arguments_.size(), ids_[0]);
    } else if (arguments_.size() != 2) {
      std::string have = summary(env_, types_of(arguments_));
      env_.error(arguments_.size() > 2 ? arguments_[2] : arguments_[0],
                 "{} arguments in call to append\n\thave {}\n\twant ({}, ...{})",
                 arguments_.size() > 2 ? "too many" : "not enough",
                 have.insert(have.size() - 1, "..."), result.type, element);
    } else if (!takes_text(element, arguments_[1])) {
      assign(env_, arguments_[1], env_.context.slice_of(element), purpose());
    }
    return result;
  }

  Operand copy(Operand& to, const Operand& from) {
    if (to.is_nil() && is_string(from.type))
      convert_implicitly(env_, to, env_.context.slice_of(byte_type()));
    const Operand count{Mode::Value, basic_type(BasicKind::Int)};
    const Type* wanted = require_slice(to);
    if (!is_valid(wanted)) return {};
    if (takes_text(wanted, from)) return count;
    const Type* given = all_underlying(from.type, is_text) ? byte_type() : require_slice(from);
    if (!is_valid(given)) return {};
    if (identical(wanted, given)) return count;
    return env_.error(to,
                      "invalid copy: arguments {} and {} have different element types {} and {}",
                      to, from, wanted, given);
  }

  Operand measure(const Operand& x) {
    const Type* integer = basic_type(BasicKind::Int);
    const auto array_in = [](const Type* type) {
      const auto* pointer = type->under<Pointer>();
      return (pointer != nullptr ? pointer->element : type)->under<Array>();
    };
    const bool is_measurable = all_underlying(x.type, [&](const Type* underlying) {
      if (is_string(underlying) || underlying->is<Map>()) return kind_ == BuiltinKind::Len;
      return underlying->is<Slice>() || underlying->is<Channel>() || array_in(underlying);
    });
    if (!is_measurable) {
      const auto* pointer = x.type->under<Pointer>();
      if (pointer == nullptr || is_valid(pointer->element->underlying()))
        return env_.error(x, "invalid argument: {} for built-in {}", x, name_);
      require_complete(env_, pointer->element);
      return {};
    }
    if (x.is_constant()) {
      return {Mode::Constant, integer,
              x.value.is_unknown() ? x.value : ConstantValue::of_uint(x.value.string_length())};
    }
    const Array* array = array_in(x.type);
    if (array == nullptr || env_.calls_and_receives != calls_before_) return {Mode::Value, integer};
    return {Mode::Constant, integer, ConstantValue::of_int(array->length)};
  }

  Operand clear(const Operand& x) {
    return no_value_if(
        all_underlying(x.type,
                       [](const Type* type) { return type->is<Map>() || type->is<Slice>(); }) ||
        env_.error(
            x,
            "invalid argument: cannot clear {}: argument must be (or constrained by) map or slice",
            x));
  }

  Operand close(const Operand& x) {
    const char* fault = "non-channel";
    const bool may_close = all_underlying(x.type, [&](const Type* underlying) {
      const auto* channel = underlying->as<Channel>();
      fault = channel == nullptr ? "non-channel" : "receive-only channel";
      return channel != nullptr && channel->direction != ChannelDirection::ReceiveOnly;
    });
    return no_value_if(may_close ||
                       env_.error(x, "invalid operation: cannot close {} {}", fault, x));
  }

  Operand remove(const Operand& map, Operand& key) {
    const auto key_of = [](const Type* underlying) {
      return underlying->is<Map>() ? underlying->as<Map>()->key : nullptr;
    };
    if (!all_underlying(map.type, key_of))
      return env_.error(map, "invalid argument: {} is not a map", map);
    const Type* type = shared_element(map.type, key_of);
    if (type == nullptr)
      return env_.error(map, "invalid argument: maps of {} must have identical key types", map);
    return no_value_if(assign(env_, key, type, purpose()));
  }

  bool match_parts(Operand& x, Operand& y) {
    if (!is_untyped(x.type) || !is_untyped(y.type))
      return convert_implicitly(env_, x, y.type) && convert_implicitly(env_, y, x.type);
    if (!x.is_constant() || !y.is_constant()) {
      const Type* type = basic_type(BasicKind::Float64);
      return convert_implicitly(env_, x, type) && convert_implicitly(env_, y, type);
    }
    for (Operand* part : {&x, &y}) {
      if (is_numeric(part->type) && part->value.imaginary().sign() == 0)
        part->type = basic_type(BasicKind::UntypedFloat);
    }
    return true;
  }

  Operand complex(Operand& x, Operand& y) {
    if (!match_parts(x, y)) return {};
    if (!identical(x.type, y.type))
      return env_.error(x, "invalid operation: {} (mismatched types {} and {})", id_, x.type,
                        y.type);
    if (!is_float(x.type))
      return env_.error(x, "invalid argument: arguments have type {}, expected floating-point",
                        x.type);
    const Type* type = basic_type(is_untyped(x.type)                     ? BasicKind::UntypedComplex
                                  : is_basic(x.type, BasicKind::Float32) ? BasicKind::Complex64
                                                                         : BasicKind::Complex128);
    if (!x.is_constant() || !y.is_constant()) return {Mode::Value, type};
    return {Mode::Constant, type,
            ConstantValue::of_complex(x.value.to_float_kind(), y.value.to_float_kind())};
  }

  Operand complex_part(Operand& x) {
    if (is_untyped(x.type) && x.is_constant()) {
      if (is_numeric(x.type)) x.type = basic_type(BasicKind::UntypedComplex);
    } else if (!convert_implicitly(env_, x, basic_type(BasicKind::Complex128))) {
      return {};
    }
    if (!is_complex(x.type))
      return env_.error(x, "invalid argument: argument has type {}, expected complex type", x.type);
    const Type* type = basic_type(is_untyped(x.type)                       ? BasicKind::UntypedFloat
                                  : is_basic(x.type, BasicKind::Complex64) ? BasicKind::Float32
                                                                           : BasicKind::Float64);
    if (!x.is_constant()) return {Mode::Value, type};
    return {Mode::Constant, type,
            (kind_ == BuiltinKind::Real ? x.value.real() : x.value.imaginary()).to_float_kind()};
  }

  Operand extreme() {
    Operand best = arguments_[0];
    for (Operand& each : arguments_) {
      if (!all_have_flags(each.type, kOrdered))
        return env_.error(each, "invalid argument: {} cannot be ordered", each);
      if (!match_types(env_, best, each)) return {};
      if (!identical(best.type, each.type)) {
        return env_.error(
            each, "invalid argument: mismatched types {} (previous argument) and {} (type of {})",
            best.type, each.type, each.id);
      }
      const Comparison better_than =
          kind_ == BuiltinKind::Min ? Comparison::Less : Comparison::Greater;
      if (!best.is_constant() || !each.is_constant()) {
        best.mode = Mode::Value;
      } else if (compare(each.value, better_than, best.value)) {
        best = each;
      }
    }
    if (best.is_constant()) return best;
    for (const Operand& each : arguments_) set_final_type(env_, each.id, default_type(best.type));
    return {Mode::Value, default_type(best.type)};
  }

  Operand make() {
    const Type* type = check_variable_type(env_, ids_[0]);
    const Expressions sizes = ids_.subspan(1);
    if (!is_valid(type->underlying()) || !require_makeable(type)) {
      use(env_, sizes);
      return {};
    }
    const size_t least = core_type(type)->is<Slice>() ? 2 : 1;
    if (ids_.size() < least || ids_.size() > least + 1) {
      use(env_, sizes);
      return env_.error(id_, "invalid operation: {} expects {} or {} arguments; found {}", id_,
                        least, least + 1, ids_.size());
    }
    int64_t length = kUnknownIndex;
    for (const ExpressionId id : sizes) {
      const int64_t size = check_index_value(env_, id, -1).value_or(kUnknownIndex);
      if (size != kUnknownIndex && size < length)
        env_.error(sizes[0], "invalid argument: length and capacity swapped");
      length = size;
    }
    return {Mode::Value, type};
  }

  bool require_makeable(const Type* type) const {
    Explanation why = env_.explanation();
    const bool are_makeable = all_underlying(type, [&](const Type* underlying) {
      if (underlying->is<Slice>() || underlying->is<Map>() || underlying->is<Channel>())
        return true;
      why.text = "type must be slice, map, or channel";
      return false;
    });
    if ((are_makeable || why.text.empty()) && core_type(type, &why) != nullptr) return true;
    return env_.error(ids_[0], "invalid argument: cannot make {}: {}", ids_[0], why.text);
  }

  Operand allocate() {
    Operand x = check_value_or_type(env_, ids_[0]);
    if (x.mode == Mode::Type) {
      require_variable_type(env_, x.id, x.type);
    } else if (!require_value(env_, x) || !assign(env_, x, nullptr, purpose())) {
      return {};
    }
    return {Mode::Value, env_.context.pointer_to(x.type)};
  }

  Environment& env_;
  BuiltinKind kind_;
  ExpressionId id_;
  const syntax::Call& node_;
  Expressions ids_;
  std::string_view name_;
  uint32_t calls_before_;
  std::vector<Operand> arguments_;
};

}  // namespace

Operand check_builtin(Environment& env, BuiltinKind kind, ExpressionId id) {
  return BuiltinCall(env, kind, id).check();
}

bool is_statement_builtin(BuiltinKind kind) {
  using enum BuiltinKind;
  return kind == Clear || kind == Close || kind == Copy || kind == Delete || kind == Panic ||
         kind == Print || kind == Println || kind == Recover;
}

}  // namespace minigo::types
