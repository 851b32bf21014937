#!/usr/bin/env python
from bardo_portal.cli import main

if __name__ == "__main__":
    main()
