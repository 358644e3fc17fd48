from readlist.cli import main

raise SystemExit(main())
