// Helpers for calling the functions of twinstep.h themselves, with its own structs. Part of twinstep.hpp.

#ifndef TWINSTEP_RAW_HPP
#define TWINSTEP_RAW_HPP

#include <cstddef>
#include <iterator>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "owned.hpp"
#include "result.hpp"

namespace twinstep {

// A struct that starts with its size, at its defaults.
template <class T> T make() noexcept {
  T value{};
  value.struct_size = sizeof value;
  if constexpr (std::is_same_v<T, twinstep_movement_params>) {
    // A library that is too old for this size refuses it here, and again in the call that is given the struct.
    [[maybe_unused]] const twinstep_status status = twinstep_movement_params_init(&value, sizeof value);
  }
  return value;
}

// Gives a field its value: set(body.mass, 30).
template <class Field> void set(Field &field, const decltype(Field::value) &value) noexcept {
  field = {TWINSTEP_SET, value};
}

inline std::string_view text(const twinstep_bytes &bytes) noexcept { return {bytes.data, bytes.size}; }

// A view of a bare twinstep_list. Unlike a List, it takes your word for `T`, and lasts only as long as the result.
template <class T> class Items {
public:
  class iterator {
  public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = const T *;
    using reference = const T &;

    iterator() = default;
    iterator(const void *at, std::size_t stride) noexcept : at_(at), stride_(stride) {}
    reference operator*() const noexcept { return *operator->(); }
    pointer operator->() const noexcept { return static_cast<pointer>(at_); }
    iterator &operator++() noexcept { return *this = {static_cast<const char *>(at_) + stride_, stride_}; }
    iterator operator++(int) noexcept {
      iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const iterator &other) const noexcept { return at_ == other.at_; }
    bool operator!=(const iterator &other) const noexcept { return at_ != other.at_; }

  private:
    const void *at_ = nullptr;
    std::size_t stride_ = 0;
  };

  explicit Items(const twinstep_list &list) noexcept : list_(list) {}
  std::size_t size() const noexcept { return list_.count; }
  bool empty() const noexcept { return list_.count == 0; }
  const T &operator[](std::size_t index) const noexcept { return *at(index); }
  iterator begin() const noexcept { return at(0); }
  iterator end() const noexcept { return at(list_.count); }

private:
  iterator at(std::size_t index) const noexcept {
    return {static_cast<const char *>(list_.items) + index * list_.stride, list_.stride};
  }

  twinstep_list list_;
};

template <class T> Items<T> items(const twinstep_list &list) noexcept { return Items<T>(list); }

#if TWINSTEP_EXCEPTIONS

// Throws the error behind a status.
inline void check(twinstep_status status) { Result<>(status).value(); }

namespace detail {
template <class T> const T &raw(const T &value) noexcept { return value; }
template <class T> T *raw(const Owned<T> &owned) noexcept { return owned.get(); }
template <class T> T *raw(const std::unique_ptr<T, Free> &owned) noexcept { return owned.get(); }

template <class T, class = void> inline constexpr bool has_size = false;
template <class T> inline constexpr bool has_size<T, std::void_t<decltype(T::struct_size)>> = true;
} // namespace detail

// Calls a function of twinstep.h, and throws if it fails. An `Owned` argument stands for its pointer.
template <class... Params, class... Args> void call(twinstep_status (*function)(Params...), const Args &...args) {
  check(function(static_cast<Params>(detail::raw(args))...));
}

// The same without the function's last argument, which it returns: an `Owned` handle or result, or a plain value.
template <class... Params, class... Args> auto get(twinstep_status (*function)(Params...), const Args &...args) {
  using Result = std::remove_pointer_t<std::tuple_element_t<sizeof...(Params) - 1, std::tuple<Params...>>>;
  Result result{};
  if constexpr (detail::has_size<Result>) result = make<Result>();
  call(function, args..., &result);
  if constexpr (std::is_pointer_v<Result>) {
    return Owned<std::remove_pointer_t<Result>>(result);
  } else {
    return result;
  }
}

#endif

} // namespace twinstep

#endif
