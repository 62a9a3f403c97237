foreach(folder base model sandbox toolchain similarity statement package running testdata grading
               diagnosis search coverage authoring classroom report contest store queue client
               worker web server cli)
  add_subdirectory(${folder})
endforeach()
