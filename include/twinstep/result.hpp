// How a call fails, with exceptions and without. Part of twinstep.hpp.

#ifndef TWINSTEP_RESULT_HPP
#define TWINSTEP_RESULT_HPP

#include <stdexcept>
#include <string>
#include <utility>

#include "owned.hpp"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define TWINSTEP_EXCEPTIONS 1
#else
#define TWINSTEP_EXCEPTIONS 0
#endif

namespace twinstep {

#if TWINSTEP_EXCEPTIONS

// A failed call. `what()` is the message.
class Error : public std::runtime_error {
public:
  explicit Error(const twinstep_error &error)
      : std::runtime_error(error.message), status(error.status), code(error.code), path(error.path) {}

  twinstep_status status;
  std::string code;
  std::string path;
};

#endif

// What a call gave, or why it failed. It is true when the call succeeded.
template <class T = void> class Result;

template <> class [[nodiscard]] Result<void> {
public:
  // From the status of the latest call on this thread.
  explicit Result(twinstep_status status) noexcept : status_(status) {
    const twinstep_error *last = nullptr;
    if (status != TWINSTEP_OK && twinstep_last_error(&last) == TWINSTEP_OK) error_.reset(last);
  }

  explicit operator bool() const noexcept { return status_ == TWINSTEP_OK; }
  twinstep_status status() const noexcept { return status_; }
  // Its texts last as long as this result, and are empty after a success.
  twinstep_error error() const noexcept { return error_ ? *error_ : twinstep_error{status_, "", "", ""}; }

#if TWINSTEP_EXCEPTIONS
  void value() const {
    if (status_ != TWINSTEP_OK) throw Error(error());
  }
#endif

private:
  twinstep_status status_;
  Owned<const twinstep_error> error_;
};

// After a failure `*` gives an empty value: a null handle, which every call refuses, an empty list, or zero.
template <class T> class [[nodiscard]] Result : public Result<void> {
public:
  Result(twinstep_status status, T given) : Result<void>(status), value_(std::move(given)) {}

  T &operator*() & noexcept { return value_; }
  const T &operator*() const & noexcept { return value_; }
  T operator*() && { return std::move(value_); }
  T *operator->() noexcept { return &value_; }
  const T *operator->() const noexcept { return &value_; }

#if TWINSTEP_EXCEPTIONS
  T &value() & { return Result<void>::value(), value_; }
  const T &value() const & { return Result<void>::value(), value_; }
  T value() && { return Result<void>::value(), std::move(value_); }
#endif

private:
  T value_;
};

} // namespace twinstep

#endif
