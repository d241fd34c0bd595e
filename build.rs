fn main() {
    // The binaries carry this folder, and Cargo would not notice a file added to it.
    println!("cargo:rerun-if-changed=problems");
}
