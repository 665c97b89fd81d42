#ifndef LINTEL_TESTS_SUPPORT_SETTINGS_H_
#define LINTEL_TESTS_SUPPORT_SETTINGS_H_

#include <cstdlib>
#include <string>

namespace lintel {

// The size of a run: `standard`, unless the environment asks for a longer one.
inline int Setting(const char* variable, int standard) {
  const char* const value = std::getenv(variable);
  return value == nullptr ? standard : std::stoi(value);
}

}  // namespace lintel

#endif  // LINTEL_TESTS_SUPPORT_SETTINGS_H_
