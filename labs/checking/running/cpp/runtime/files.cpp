// The files in the scratch folder. The course's and the plan's are put there before each run and
// each call, and what a run has changed is read back once its worker is gone.
#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#include "runtime.h"

namespace vegas_labs {
namespace {

constexpr long WRITTEN_FILES = 20;  // as in program.py

// For each file: its path, a zero byte, its size in digits, a zero byte, and its contents.
struct Bundle { const char *start, *end; } given, planned;

// Where both bundles have a path, the plan's comes last.
template <class Visit>
void for_each_file(Visit visit) {
    for (Bundle bundle : {given, planned}) {
        for (const char* path = bundle.start; path != bundle.end;) {
            const char* digits = path + strlen(path) + 1;
            const char* bytes = digits + strlen(digits) + 1;
            size_t size = strtoul(digits, nullptr, 10);
            visit(path, bytes, size);
            path = bytes + size;
        }
    }
}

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

__attribute__((noinline)) bool is_unchanged(const char* path) {
    bool is_same = false;
    for_each_file([&](const char* other, const char* bytes, size_t size) {
        if (strcmp(path, other) == 0) is_same = holds(path, bytes, size);
    });
    return is_same;
}

// Whether the path leads to a regular file, and through no link.
bool is_there(const char* path) {
    char part[PATH_MAX];
    struct stat about;
    for (size_t end = 0; end < sizeof part; part[end] = path[end], end++) {
        if (path[end] && path[end] != '/') continue;
        part[end] = 0;
        if (lstat(part, &about) != 0 || S_ISLNK(about.st_mode)) return false;
        if (!path[end]) return S_ISREG(about.st_mode);
    }
    return false;
}

// Sends the members of a JSON object, one for each file. What needs a large buffer is not inlined,
// since `send_written` goes as deep as the folders do.
struct Changes {
    long written = 0, sent = 0;

    __attribute__((noinline)) void send_file(const char* path, bool is_removed) {
        static auto member = static_cast<Json<(1 << 20)>*>(reserve(sizeof(Json<(1 << 20)>), false));
        member->used = 0;
        member->add(sent++ ? ",\"" : "\""), member->add_escaped(path, strlen(path));
        member->add(is_removed ? "\":null" : "\":\"");
        if (!is_removed) {
            int file = open(path, O_RDONLY | O_NOFOLLOW);
            char block[16384];
            ssize_t got, room = settings.output_bytes;
            while ((got = read(file, block, std::min<size_t>(room, sizeof block))) > 0) {
                member->add_escaped(block, got);
                room -= got;
            }
            close(file);
            member->add("\"");
        }
        send(member->bytes, member->size());
    }

    // In order of name, so that the same ones are left out every time. `path` is "" or ends in "/".
    void send_written(char (&path)[PATH_MAX]) {
        dirent** entries = nullptr;
        size_t length = strlen(path);
        int count = scandir(length ? path : ".", &entries, nullptr, alphasort);
        for (int index = 0; index < count; free(entries[index++])) {
            const char* name = entries[index]->d_name;
            if (!strcmp(name, ".") || !strcmp(name, "..") || written == WRITTEN_FILES) continue;
            if (length + strlen(name) + 2 > sizeof path) continue;
            strcpy(path + length, name);
            struct stat about;
            if (lstat(path, &about) != 0) continue;
            if (S_ISREG(about.st_mode) && !is_unchanged(path)) written++, send_file(path, false);
            if (S_ISDIR(about.st_mode)) strcat(path, "/"), send_written(path);
        }
        free(entries);
    }
};

}  // namespace

void load_given_files() {
    if (!*settings.given) return;
    int file = open(settings.given, O_RDONLY);
    off_t size = file < 0 ? 0 : lseek(file, 0, SEEK_END);
    void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (memory == MAP_FAILED) _exit(EXIT_FAILURE);
    close(file);
    given = {static_cast<char*>(memory), static_cast<char*>(memory) + size};
}

void choose_files(const Plan& plan) {
    static auto bytes = static_cast<char*>(reserve(REQUEST_BYTES / 2, false));
    planned = {bytes, bytes + decode(plan.files, bytes)};
}

void restore_files() {
    for_each_file([](const char* path, const char* bytes, size_t size) {
        if (!holds(path, bytes, size)) put(path, bytes, size);
    });
}

void send_changed_files() {
    Changes changes;
    char path[PATH_MAX] = "";
    changes.send_written(path);
    for_each_file([&](const char* path, const char*, size_t) {
        if (!is_there(path)) changes.send_file(path, true);
    });
}

}  // namespace vegas_labs
