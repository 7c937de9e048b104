"""The file that audiosim runs. Any Python can parse it, so that an old one can say that it is old."""

import os
import sys

PIPE = 3
OLDEST = (3, 10)

if __name__ == "__main__":
    if tuple(sys.version_info) < OLDEST:
        os.write(PIPE, ('{"kind":"too_old","version":"' + sys.version.split()[0] + '"}\n').encode())
        sys.exit(1)
    package = os.path.dirname(os.path.realpath(__file__))
    others = [path for path in sys.path if os.path.realpath(path) != package]
    sys.path[:] = [os.path.dirname(package)] + others  # noqa: RUF005

    from audiosim._host.serve import serve

    serve(PIPE)
