#ifndef LINTEL_KERNEL_SCENE_TEST_JSON_H_
#define LINTEL_KERNEL_SCENE_TEST_JSON_H_

#include <string_view>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/json/json.h"
#include "kernel/scene/transaction.h"

// Parses a message for a test from JSON, in which single quotes and bare keys
// are allowed. Crashes if the text is malformed.

namespace lintel {

template <typename Message>
Message FromJson(std::string_view json) {
  Message message;
  CHECK_OK(google::protobuf::json::JsonStringToMessage(json, &message)) << json;
  return message;
}

// Returns a batch with one edit for each argument, which is the edit's JSON
// without its outer braces.
template <typename... Json>
Batch Edits(const Json&... edits) {
  Batch batch;
  (batch.Add(FromJson<v1::Edit>(absl::StrCat("{", edits, "}"))), ...);
  return batch;
}

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_TEST_JSON_H_
