#pragma once

namespace nd4j {

template <class Signature>
class FunctionRef;

// A borrowed callable that allocates nothing. It must not outlive what it was made from.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class F>
  FunctionRef(const F& function)
      : function_(&function),
        call_([](const void* f, Args... args) { return (*static_cast<const F*>(f))(args...); }) {}

  Result operator()(Args... args) const { return call_(function_, args...); }

 private:
  const void* function_;
  Result (*call_)(const void*, Args...);
};

}  // namespace nd4j
