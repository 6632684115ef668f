subdir('pairs')
