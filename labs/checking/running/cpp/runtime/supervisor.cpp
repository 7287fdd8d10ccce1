// Reads the grader's requests and forks workers to carry them out. No student code runs here.
#include <ftw.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "runtime.h"

namespace vegas_labs {

Settings settings;
Record* record;

namespace {

constexpr size_t REQUEST_BYTES = 4 << 20;
Json<(6 << 20)>* reply;

bool read_request(char* line, const char** items, Request& request) {
    size_t size = 0;
    while (size == 0 || line[size - 1] != '\n') {
        ssize_t got = read(settings.requests, line + size, REQUEST_BYTES - size);
        if (got <= 0) return false;
        size += got;
    }
    char* rest;
    request = {Request::Kind(line[0]), int(strtol(line + 1, &rest, 10)), strtod(rest, &rest), rest,
               items, 0};
    for (size_t at = 0; at < size; at++) {
        if (line[at] == ';') items[request.item_count++] = line + at + 1;
    }
    return true;
}

void empty_scratch_folder() {
    auto remove_entry = [](const char* path, const struct stat*, int, FTW* place) {
        if (place->level > 0) remove(path);
        return 0;
    };
    nftw(".", remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

// As `is_kill` in sandbox/posix.py: no fault of the program's own brings these signals.
bool was_killed(int status) {
    if (!WIFSIGNALED(status) || record->signalled_itself) return false;
    int number = WTERMSIG(status);
    return number == SIGHUP || number == SIGINT || number == SIGQUIT || number == SIGKILL ||
           number == SIGTERM;
}

void carry_out(const Request& request, long supervisor) {
    record->runs_reported = record->branches_traced = 0;
    while (record->runs_reported < request.runs()) {
        size_t reported_before = record->runs_reported;
        restore_given_files();
        pid_t worker = fork();
        if (worker == 0) {
            confine_worker(supervisor);
            work(request);
        }
        int status = 0;
        if (worker < 0 || waitpid(worker, &status, 0) < 0) _exit(EXIT_FAILURE);
        if (was_killed(status)) _exit(EXIT_FAILURE);  // the grader then tries again
        if (record->running) {
            if (WIFSIGNALED(status) && !record->ending.used) {
                record->ending.add("\"killed\",\"\",\"\",0,[],[]");
            }
            report_run();
        }
        if (record->runs_reported == reported_before) _exit(EXIT_FAILURE);
        empty_scratch_folder();
    }
}

}  // namespace

// Memory outside the heap, which rewinding leaves alone.
void* reserve(size_t size, bool shared) {
    int flags = MAP_ANON | (shared ? MAP_SHARED : MAP_PRIVATE);
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, -1, 0);
    if (memory == MAP_FAILED) _exit(EXIT_FAILURE);
    return memory;
}

void send(const char* bytes, size_t size) {
    while (size) {
        ssize_t sent = write(settings.replies, bytes, size);
        if (sent < 0 && errno == EINTR) continue;
        if (sent < 0) _exit(EXIT_FAILURE);
        bytes += sent;
        size -= sent;
    }
}

// One line of JSON, which replies.py reads.
void report_run() {
    reply->used = 0;
    reply->add("[[\""), reply->add(record->output);
    reply->add("\"],\""), reply->add(record->start);
    reply->add("\","), reply->add_number(record->reseeds);
    reply->add(","), record->calls_known ? reply->add_number(record->calls) : reply->add("null");
    reply->add(",["), reply->add(record->returned);
    reply->add("],["), reply->add(record->results);
    reply->add(record->began_calls ? "],true" : "],false");
    reply->add(record->function_missing ? ",true" : ",false");
    reply->add(",["), reply->add(record->ending);
    reply->add("],["), reply->add(record->execution);
    reply->add("]]\n");
    record->running = false;
    record->runs_reported++;
    send(reply->bytes, reply->size());
}

// The arguments come from launcher.py, the first of them this process's real id.
int serve(char** arguments) {
    settings = {atoi(arguments[1]), atoi(arguments[2]), arguments[3], arguments[4][0] == '1',
                atol(arguments[5]), atol(arguments[6]), arguments[7], arguments[8]};
    record = static_cast<Record*>(reserve(sizeof *record, true));
    reply = static_cast<decltype(reply)>(reserve(sizeof *reply, false));
    auto line = static_cast<char*>(reserve(REQUEST_BYTES, false));
    auto items = static_cast<const char**>(reserve(REQUEST_BYTES * sizeof(char*), false));
    signal(SIGCHLD, SIG_DFL);
    load_given_files();
    install_console();
    install_fault_handlers();
    send("ready\n", 6);
    for (Request request; read_request(line, items, request);) {
        carry_out(request, atol(arguments[0]));
    }
    _exit(EXIT_SUCCESS);
}

}  // namespace vegas_labs
