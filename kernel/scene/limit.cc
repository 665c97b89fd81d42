#include "kernel/scene/limit.h"

#include "absl/strings/str_format.h"

namespace lintel {

std::string Limits::Describe(const Limit& limit) const {
  return absl::StrFormat("the limit max-%s: %.15g %s", limit.name,
                         (*this)[limit], limit.counts);
}

}  // namespace lintel
