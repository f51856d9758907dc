#include "sandbox/gate.hpp"

namespace gavel::sandbox {

Gate::Pass::Pass(Gate& gate, bool alone) : gate_(gate), alone_(alone) {
  std::unique_lock lock(gate.mutex_);
  if (alone) ++gate.loners_;
  gate.changed_.wait(lock, [&] { return alone ? gate.running_ == 0 : gate.loners_ == 0; });
  joined_others_ = gate.running_++ > 0;
  number_ = ++gate.passes_;
}

Gate::Pass::~Pass() {
  std::lock_guard lock(gate_.mutex_);
  --gate_.running_;
  if (alone_) --gate_.loners_;
  gate_.changed_.notify_all();
}

bool Gate::Pass::crowded() const {
  std::lock_guard lock(gate_.mutex_);
  return joined_others_ || gate_.passes_ != number_;
}

}  // namespace gavel::sandbox
