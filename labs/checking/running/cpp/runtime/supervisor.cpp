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

Json<(9 << 20)>* reply;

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
        Plan plan = read_plan(request.items[record->runs_reported]);
        choose_files(plan);
        restore_files();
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
            if (WIFEXITED(status) && !record->ending.used && !record->status) {
                record->status = WEXITSTATUS(status);  // it called _exit()
            }
            report_run(plan.is_invoked() && !settings.rewindable);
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
void report_run(bool with_files) {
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
    reply->add("],"), reply->add_signed(record->status);
    reply->add(",{");
    if (with_files) {
        send(reply->bytes, reply->size());
        send_changed_files();
        reply->used = 0;
    }
    reply->add("}]\n");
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
    signal(SIGCHLD, SIG_DFL);
    load_given_files();
    install_console();
    install_fault_handlers();
    send("ready\n", 6);
    for (Request request; read_request(request);) carry_out(request, atol(arguments[0]));
    _exit(EXIT_SUCCESS);
}

}  // namespace vegas_labs
