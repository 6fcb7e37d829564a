// Ownership of what the library allocates. Part of twinstep.hpp.

#ifndef TWINSTEP_OWNED_HPP
#define TWINSTEP_OWNED_HPP

#include <functional>
#include <memory>
#include <utility>

#include "../twinstep.h"

namespace twinstep {

struct Free {
  void operator()(const void *object) const noexcept { twinstep_free(object); }
};

namespace detail {
template <class T> class Unique : public std::unique_ptr<T, Free> {
public:
  using std::unique_ptr<T, Free>::unique_ptr;
  Unique() = default;
  Unique(std::unique_ptr<T, Free> &&other) noexcept : std::unique_ptr<T, Free>(std::move(other)) {}
};
} // namespace detail

// Owns a handle or a result, as the std::unique_ptr that it is. That of a handle has the handle's calls as methods.
template <class T> class Owned : public detail::Unique<T> {
public:
  using detail::Unique<T>::Unique;
};

} // namespace twinstep

namespace std {
template <class T> struct hash<twinstep::Owned<T>> : hash<unique_ptr<T, twinstep::Free>> {};
} // namespace std

#endif
