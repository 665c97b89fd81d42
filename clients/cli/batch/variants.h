#ifndef LINTEL_CLIENTS_CLI_BATCH_VARIANTS_H_
#define LINTEL_CLIENTS_CLI_BATCH_VARIANTS_H_

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clients/cli/arguments.h"

namespace lintel::cli {

// One row of the table that --variants names.
struct Variant {
  // A name that is safe within a file's name, and unique in its table.
  std::string name;
  ParameterValues values;
};

// Reads a CSV file whose first row names parameters. Each later row that is not
// blank is a variant, in which an empty cell sets nothing. Variants are named
// by a column headed "name", or else numbered from 1. Fails if there are none.
absl::StatusOr<std::vector<Variant>> ReadVariants(const std::string& path);

}  // namespace lintel::cli

#endif  // LINTEL_CLIENTS_CLI_BATCH_VARIANTS_H_
