from kmk_mines_desktop.cli import main

main()
