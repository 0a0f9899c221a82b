from shutthebox.terminal.main import main

main()
