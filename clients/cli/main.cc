#include "clients/cli/program.h"
#include "systems/standard_engine.h"

int main(int argc, char** argv) {
  return lintel::RunProgram(argc, argv, lintel::StandardPlugins());
}
