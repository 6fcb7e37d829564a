// Typed ranges over results. Part of twinstep.hpp.

#ifndef TWINSTEP_LIST_HPP
#define TWINSTEP_LIST_HPP

#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

#include "owned.hpp"

namespace twinstep {

namespace detail {

using Owner = std::shared_ptr<const void>;

// A struct of a result that holds lists, and a share in that result. An empty one reads as zeroes.
template <class Struct> class View {
public:
  using Raw = Struct;

  View() = default;
  explicit View(std::shared_ptr<const Struct> shared) noexcept : shared_(std::move(shared)) {}
  explicit operator bool() const noexcept { return shared_ != nullptr; }

protected:
  const Struct &fields() const noexcept {
    static const Struct zeroes{};
    return shared_ ? *shared_ : zeroes;
  }

  std::shared_ptr<const Struct> shared_;
};

template <class T, class = void> inline constexpr bool is_view = false;
template <class T> inline constexpr bool is_view<T, std::void_t<typename T::Raw>> = true;

} // namespace detail

template <class T> class Array;

// The items of a result. The list, its copies and its iterators each keep the result alive. `T` is a struct of
// twinstep.h or, where that holds lists of its own, the class that gives those their types.
template <class T> class List {
public:
  using value_type = T;
  using reference = std::conditional_t<detail::is_view<T>, T, const T &>;

  class iterator {
  public:
    using iterator_category = std::conditional_t<detail::is_view<T>, std::input_iterator_tag, std::forward_iterator_tag>;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using pointer = const T *;
    using reference = typename List::reference;

    iterator() = default;
    reference operator*() const noexcept { return item(owner_, at_); }
    auto operator->() const noexcept {
      if constexpr (detail::is_view<T>) {
        return std::optional<T>(**this);
      } else {
        return &**this;
      }
    }
    iterator &operator++() noexcept {
      at_ += stride_;
      return *this;
    }
    iterator operator++(int) noexcept {
      iterator before = *this;
      ++*this;
      return before;
    }
    bool operator==(const iterator &other) const noexcept { return at_ == other.at_; }
    bool operator!=(const iterator &other) const noexcept { return at_ != other.at_; }

  private:
    friend List;
    iterator(const List &list, std::size_t index) noexcept
        : owner_(list.owner_), at_(list.address(index)), stride_(list.list_.stride) {}

    detail::Owner owner_;
    const char *at_ = nullptr;
    std::size_t stride_ = 0;
  };

  List() = default;
  // Copied even where it could be moved, so that no list is left with items and without their owner.
  List(const List &) = default;
  List &operator=(const List &) = default;

  std::size_t size() const noexcept { return list_.count; }
  bool empty() const noexcept { return list_.count == 0; }
  iterator begin() const noexcept { return {*this, 0}; }
  iterator end() const noexcept { return {*this, size()}; }
  reference operator[](std::size_t index) const & noexcept { return item(owner_, address(index)); }
  // A reference would outlive a temporary list.
  T operator[](std::size_t index) const && noexcept { return item(owner_, address(index)); }

  // For the library's own headers, which know the type of each list's items.
  static List unchecked(detail::Owner owner, const twinstep_list &items) noexcept {
    List list;
    list.owner_ = std::move(owner);
    list.list_ = items;
    return list;
  }

private:
  friend class Array<T>;

  const char *address(std::size_t index) const noexcept {
    return static_cast<const char *>(list_.items) + index * list_.stride;
  }

  static reference item([[maybe_unused]] const detail::Owner &owner, const void *at) noexcept {
    if constexpr (detail::is_view<T>) {
      return T(std::shared_ptr<const typename T::Raw>(owner, static_cast<const typename T::Raw *>(at)));
    } else {
      return *static_cast<const T *>(at);
    }
  }

  detail::Owner owner_;
  twinstep_list list_{};
};

// These take over what a call gave, which is null if it failed.
namespace detail {

template <class T> std::shared_ptr<const T> take_shared(const T *result) { return Owned<const T>(result); }

template <class T> List<T> take_list(const twinstep_list *list) {
  return list ? List<T>::unchecked(take_shared(list), *list) : List<T>();
}

inline std::string take_bytes(const twinstep_bytes *bytes) {
  const Owned<const twinstep_bytes> owned(bytes);
  return bytes ? std::string(bytes->data, bytes->size) : std::string();
}

} // namespace detail

} // namespace twinstep

#endif
