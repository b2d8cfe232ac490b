fn main() {
    // The adapters are embedded by a macro, which cannot tell Cargo that it read them.
    println!("cargo::rerun-if-changed=adapters");
}
