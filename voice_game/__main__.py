from voice_game.cli.main import main

main()
