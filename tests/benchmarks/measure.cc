// usage: measure PROGRAM ARGS...
//
// Runs a program, and then prints its time and peak memory as a line of JSON.

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

int main(int, char** argv) {
  const auto start = std::chrono::steady_clock::now();
  pid_t child = 0;
  int status = 0;
  rusage usage = {};
  if (posix_spawn(&child, argv[1], nullptr, nullptr, argv + 1, environ) != 0 ||
      wait4(child, &status, 0, &usage) != child || status != 0) {
    return 1;
  }
  const std::chrono::duration<double, std::milli> time =
      std::chrono::steady_clock::now() - start;
  std::printf("{\"ms\":%f,\"megabytes\":%f}\n", time.count(),
              usage.ru_maxrss / 1024.0);
}
