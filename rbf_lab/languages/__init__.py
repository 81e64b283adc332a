"""The course in other languages. Each `.po` file here is the catalogue of one."""
