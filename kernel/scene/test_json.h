#ifndef LINTEL_KERNEL_SCENE_TEST_JSON_H_
#define LINTEL_KERNEL_SCENE_TEST_JSON_H_

#include <string_view>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"
#include "google/protobuf/json/json.h"
#include "kernel/scene/transaction.h"

// A short text form for tests: JSON, in which single quotes and bare keys do.

namespace lintel {

template <typename Message>
Message FromJson(std::string_view json) {
  Message message;
  CHECK_OK(google::protobuf::json::JsonStringToMessage(json, &message)) << json;
  return message;
}

// One edit for each argument.
template <typename... Json>
Batch Edits(const Json&... edits) {
  Batch batch;
  (batch.Add(FromJson<v1::Edit>(absl::StrCat("{", edits, "}"))), ...);
  return batch;
}

}  // namespace lintel

#endif  // LINTEL_KERNEL_SCENE_TEST_JSON_H_
