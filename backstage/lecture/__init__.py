"""What the lecture is built on: flags, training, the prompt, saving, and its Chinese."""

from importlib import import_module

from backstage.lecture import source_files

# Importing torch takes seconds. We look at the loaded files before and after, to notice any edit.
source_files.look()
import_module("classifiers")
source_files.look()
