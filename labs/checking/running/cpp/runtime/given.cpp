// Puts the course's given files in the scratch folder, as they were, before each run and each call.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <climits>
#include <cstdlib>

#include "runtime.h"

namespace vegas_labs {
namespace {

// For each file: its path, a zero byte, its size in digits, a zero byte, and its contents.
const char *bundle, *bundle_end;

bool holds(const char* path, const char* bytes, size_t size) {
    int file = open(path, O_RDONLY);
    if (file < 0) return false;
    char block[16384];
    size_t same = 0;
    ssize_t got;
    while ((got = read(file, block, sizeof block)) > 0 && size_t(got) <= size - same &&
           memcmp(block, bytes + same, got) == 0) {
        same += got;
    }
    close(file);
    return got == 0 && same == size;
}

void put(const char* path, const char* bytes, size_t size) {
    char folder[PATH_MAX];
    for (size_t end = 0; path[end] && end < sizeof folder; end++) {
        folder[end] = 0;
        if (path[end] == '/') mkdir(folder, 0777);
        folder[end] = path[end];
    }
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    if (file < 0) return;  // the program has put something in the way, until its run ends
    for (ssize_t written; size && (written = write(file, bytes, size)) > 0; size -= written) {
        bytes += written;
    }
    close(file);
}

}  // namespace

void load_given_files() {
    if (!*settings.given) return;
    int file = open(settings.given, O_RDONLY);
    off_t size = file < 0 ? 0 : lseek(file, 0, SEEK_END);
    void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (memory == MAP_FAILED) _exit(EXIT_FAILURE);
    close(file);
    bundle = static_cast<const char*>(memory);
    bundle_end = bundle + size;
}

void restore_given_files() {
    for (const char* path = bundle; path != bundle_end;) {
        const char* digits = path + strlen(path) + 1;
        const char* bytes = digits + strlen(digits) + 1;
        size_t size = strtoul(digits, nullptr, 10);
        if (!holds(path, bytes, size)) put(path, bytes, size);
        path = bytes + size;
    }
}

}  // namespace vegas_labs
