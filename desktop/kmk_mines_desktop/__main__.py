from kmk_mines_desktop.cli import main

if __name__ == "__main__":  # A rehearsal's process may import this file again.
    main()
