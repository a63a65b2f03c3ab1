// on_terminal COMMAND...  runs the command with a terminal as its standard output, and copies that.
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **arguments) {
  const int master = posix_openpt(O_RDWR | O_NOCTTY);
  const bool ready = count > 1 && master >= 0 && unlockpt(master) == 0;
  const char *name = ready ? ptsname(master) : NULL;
  const int terminal = name ? open(name, O_RDWR | O_NOCTTY) : -1;
  if (terminal < 0) {
    perror("on_terminal");
    return 125;
  }
  const pid_t child = fork();
  if (child == 0) {
    dup2(terminal, STDOUT_FILENO);
    execvp(arguments[1], arguments + 1);
    _exit(127);
  }
  close(terminal);
  char chunk[4096];
  for (ssize_t length; (length = read(master, chunk, sizeof chunk)) > 0;) {
    fwrite(chunk, 1, (size_t)length, stdout);
  }
  int status = 0;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 125;
}
