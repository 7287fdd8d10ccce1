// The executable. All else is in a library, so that a student's program can be linked against it.
namespace croupier {
int serve(char** arguments);
}

int main(int, char** arguments) { return croupier::serve(arguments + 1); }
