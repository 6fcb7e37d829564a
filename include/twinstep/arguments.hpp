// What the builders are made of, and the forms in which a call takes its arguments. Part of twinstep.hpp.

#ifndef TWINSTEP_ARGUMENTS_HPP
#define TWINSTEP_ARGUMENTS_HPP

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "list.hpp"
#include "owned.hpp"

namespace twinstep {

// In place of a value, puts a field back to its default or removes a component: `Entity(2).rigid_body(to_default)`.
struct ToDefault {
  // Without a default constructor, `{}` can only mean an empty value.
  explicit constexpr ToDefault(std::nullptr_t) noexcept {}
};
inline constexpr ToDefault to_default{nullptr};

template <class Struct> class Builder;

// An argument that is an array: braces or a std::vector, of values or of builders, or a List from a result.
template <class T> class Array {
public:
  Array() = default;
  Array(std::vector<T> values) {
    const auto owned = std::make_shared<const std::vector<T>>(std::move(values));
    hold(owned, *owned);
  }
  Array(std::initializer_list<T> values) : Array(std::vector<T>(values)) {}
  Array(std::initializer_list<Builder<T>> builders) : Array(std::vector<Builder<T>>(builders)) {}
  template <class B, class = std::enable_if_t<std::is_convertible_v<const B *, const Builder<T> *>>>
  Array(std::vector<B> builders) {
    const auto owned = std::make_shared<std::pair<std::vector<B>, std::vector<T>>>();
    owned->first = std::move(builders);
    for (const B &builder : owned->first) owned->second.push_back(builder.raw());
    hold(owned, owned->second);
  }
  Array(const List<T> &list) noexcept
      : owner_(list.owner_), data_(static_cast<const T *>(list.list_.items)), size_(list.size()) {}

  const T *data() const noexcept { return data_; }
  std::size_t size() const noexcept { return size_; }

private:
  void hold(detail::Owner owner, const std::vector<T> &values) noexcept {
    owner_ = std::move(owner);
    data_ = values.data();
    size_ = values.size();
  }

  detail::Owner owner_;
  const T *data_ = nullptr;
  std::size_t size_ = 0;
};

// A struct of twinstep.h, and all that it points to. A copy is independent of the original.
template <class Struct> class Builder {
public:
  // For a function of twinstep.h. What it points to lasts until this builder changes or ends.
  const Struct &raw() const & noexcept { return raw_; }
  void raw() const && = delete;

  // Copied even where it could be moved, so that no builder is left with pointers and without their owners.
  Builder(const Builder &) = default;
  Builder &operator=(const Builder &) = default;

protected:
  using Init = twinstep_status (*)(Struct *, std::size_t);

  explicit Builder(Init init) noexcept {
    // A library that is too old for this size refuses it here, and again in the call that is given the struct.
    if (init(&raw_, sizeof raw_) != TWINSTEP_OK) raw_.struct_size = sizeof raw_;
  }

  template <class T> void store(T &to, const T &value) noexcept { to = value; }
  void store(twinstep_bool &to, bool value) noexcept { to = value; }
  void store(const char *&to, const std::string &text) { to = keep(&to, text).c_str(); }
  template <class T> void store(const T *&to, const Builder<T> &builder) { to = &keep(&to, builder).raw(); }

  template <class Pointer, class T> void store(Pointer &items, std::size_t &count, const Array<T> &array) {
    items = keep(&items, array).data();
    count = array.size();
  }

  template <class Span, class T> void store(Span &to, const Array<T> &array) { store(to.items, to.count, array); }

  void store(twinstep_names &to, const std::vector<std::string> &names) {
    std::vector<const char *> pointers;
    for (const std::string &name : keep(&to.count, names)) pointers.push_back(name.c_str());
    store(to, Array<const char *>(std::move(pointers)));
  }

  Struct raw_{};

private:
  // Holds a copy of `value`, in place of the one that `member` of the struct pointed to.
  template <class T> const T &keep(const void *member, const T &value) {
    const std::ptrdiff_t offset = static_cast<const char *>(member) - reinterpret_cast<const char *>(&raw_);
    const auto copy = std::make_shared<const T>(value);
    auto slot = kept_.begin();
    while (slot != kept_.end() && slot->first != offset) ++slot;
    if (slot == kept_.end()) {
      kept_.emplace_back(offset, copy);
    } else {
      slot->second = copy;
    }
    return *copy;
  }

  std::vector<std::pair<std::ptrdiff_t, detail::Owner>> kept_;
};

// An argument that the library reads through a pointer: a builder, a handle, a result or a struct of twinstep.h. It is
// for parameters alone, since it owns nothing. `{}` leaves an optional one out.
template <class T> class Ref {
public:
  Ref() = default;
  Ref(T &value) noexcept : pointer_(&value) {}
  Ref(const Builder<std::remove_const_t<T>> &builder) noexcept : pointer_(&builder.raw()) {}
  template <class U, class = std::enable_if_t<std::is_convertible_v<U *, T *>>>
  Ref(const Owned<U> &owned) noexcept : pointer_(owned.get()) {}

  T *get() const noexcept { return pointer_; }

private:
  T *pointer_ = nullptr;
};

// The same for a handle, which may also be a bare pointer.
template <class T> class HandleRef {
public:
  HandleRef(T *pointer = nullptr) noexcept : pointer_(pointer) {}
  HandleRef(const std::unique_ptr<std::remove_const_t<T>, Free> &owned) noexcept : pointer_(owned.get()) {}

  T *get() const noexcept { return pointer_; }

private:
  T *pointer_;
};

} // namespace twinstep

#endif
