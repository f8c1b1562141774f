from inv_builder.cli import main

main(prog_name="inv-builder")
