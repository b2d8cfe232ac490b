//! Reduces a compile command to what only steers how code is read.
//!
//! Other arguments can load plugins, read more arguments from a file, write files, and run the tools that ask a GPU
//! for its kind. So an argument is kept only if it is known, and only in a form that is harmless wherever it stands:
//! clang may take its neighbour for an option's value, or a value for an option.

use std::path::{Component, Path};

use super::is_unit;
use crate::servers::launch::policy::Policy;
use crate::servers::prepare::text_of;

/// Options whose value may be the next argument, each with its spelling when the value is attached.
const WITH_VALUE: &[(&str, &str)] = &[
    ("-I", "-I"),
    ("-D", "-D"),
    ("-U", "-U"),
    ("-F", "-F"),
    ("-x", "-x"),
    ("/I", "/I"),
    ("/D", "/D"),
    ("/U", "/U"),
    ("-isystem", "-isystem"),
    ("-iquote", "-iquote"),
    ("-idirafter", "-idirafter"),
    ("-include", "-include"),
    ("-imacros", "-imacros"),
    ("-isysroot", "-isysroot"),
    ("--sysroot", "--sysroot="),
    ("--gcc-toolchain", "--gcc-toolchain="),
    ("-target", "--target="),
    ("--target", "--target="),
];
/// The starts of options that choose a dialect or a machine.
const DIALECTS: &[&str] = &["-std", "--std", "/std:", "-ansi", "-nostd", "-pthread", "-O", "-m", "--driver-mode="];
/// These begin like a machine's options, but pass arguments on or name an output.
const NOT_MACHINES: &[&str] = &["-mllvm", "-mmlir", "-module"];
/// The starts of the `-f` and `-fno-` options that change the language or its predefined macros.
const FEATURES: &str = "PIC PIE access-control aligned- asm blocks borland-extensions bracket-depth builtin \
                        cf-protection char8_t common concepts constexpr- coroutines cxx-exceptions declspec \
                        delayed-template-parsing digraphs dollars-in-identifiers enable-matrix exceptions \
                        experimental-library fast-math finite-math-only fixed-point freestanding gnu hosted inline \
                        input-charset lax-vector-conversions math-errno ms- msc-version objc- openmp-simd \
                        openmp-version openmp= operator-names pack-struct permissive pic pie rtti sanitize= short- \
                        signed-char sized-deallocation stack-protector template-depth threadsafe-statics trigraphs \
                        unsigned-char visibility";
/// The starts of the names of compilers that build for this machine unless told otherwise.
const HOST_COMPILERS: &[&str] = &["cc", "c++", "gcc", "g++", "clang"];

/// The harmless part of `arguments`, which compile `file`.
pub fn harmless(arguments: Vec<String>, file: &Path, policy: &Policy) -> Vec<String> {
    let mut given = arguments.into_iter().peekable();
    given.next_if(|program| program.ends_with("ccache"));
    let compiler = compiler(Path::new(&given.next().unwrap_or_default()), policy);
    let mut options = Vec::new();
    while let Some(argument) = given.next() {
        if let Some((_, attached)) = WITH_VALUE.iter().find(|(separate, _)| *separate == argument) {
            options.extend(given.next().map(|value| format!("{attached}{value}")).filter(|it| is_harmless(it)));
        } else if argument == "-arch" {
            let machine = given.next().filter(|name| name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_'));
            options.extend(machine.into_iter().flat_map(|name| [argument.clone(), name]));
        } else if argument.starts_with("-X") || argument == "-include-pch" || argument == "-mllvm" {
            given.next();
        } else if is_harmless(&argument) && Path::new(&argument) != file {
            options.push(argument);
        }
    }
    // For a GPU, `native` makes clang run a tool, which it also looks for below the sysroot.
    if !is_for_host(&compiler, &options, file) {
        options.retain(|option| !(option.starts_with("-m") && option.contains("native")));
    }
    [vec![compiler], options, vec![text_of(file)]].concat()
}

/// The compiler is never run, but clang takes tools and `.cfg` files from its folder, as well as the system's headers.
fn compiler(given: &Path, policy: &Policy) -> String {
    let is_plain = |name: &&str| !name.starts_with(['-', '@']) && !name.contains('\\');
    let name = given.file_name().and_then(|name| name.to_str()).filter(is_plain).unwrap_or("cc");
    let is_direct = given.is_absolute() && given.components().all(|step| step != Component::ParentDir);
    let folder = given.parent().filter(|_| is_direct && policy.permits(given)).and_then(|it| it.canonicalize().ok());
    text_of(&folder.unwrap_or_default().join(name))
}

fn is_harmless(argument: &str) -> bool {
    // After a dash, the value would spell another option, as in `-include-pch`.
    let is_value = |value: &str| !value.is_empty() && !value.starts_with('-');
    if WITH_VALUE.iter().any(|(_, attached)| argument.strip_prefix(attached).is_some_and(is_value)) {
        return true;
    }
    if let Some(feature) = argument.strip_prefix("-fno-").or(argument.strip_prefix("-f")) {
        return feature == "openmp" || FEATURES.split(' ').any(|known| feature.starts_with(known));
    }
    starts_with_any(argument, DIALECTS) && !starts_with_any(argument, NOT_MACHINES)
}

fn is_for_host(compiler: &str, options: &[String], file: &Path) -> bool {
    let name = Path::new(compiler).file_name().unwrap_or_default().to_string_lossy();
    let may_choose_gpu = |option: &String| {
        starts_with_any(option, &["--target=", "-arch", "-x"]) && !matches!(option.as_str(), "-xc" | "-xc++")
    };
    starts_with_any(&name, HOST_COMPILERS) && is_unit(file) && !options.iter().any(may_choose_gpu)
}

fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    /// What is kept of a command for `a.c`, without the file. `ROOT` stands for the project, which has `tools/gcc`.
    fn kept(command: &str) -> String {
        let root = tempfile::tempdir().unwrap();
        let policy = Policy::new(root.path(), false);
        std::fs::create_dir(policy.root.join("tools")).unwrap();
        std::fs::write(policy.root.join("tools/gcc"), "").unwrap();
        let arguments = command.split(' ').map(|word| word.replace("ROOT", &text_of(&policy.root))).collect();
        let mut kept = harmless(arguments, &policy.root.join("a.c"), &policy);
        assert_eq!(kept.pop(), Some(text_of(&policy.root.join("a.c"))));
        kept.join(" ")
    }

    #[test]
    fn what_steers_reading_is_kept() {
        assert_eq!(
            kept("ccache gcc -I inc -DX=1 -std=c11 -fno-rtti -fopenmp -march=native --sysroot /s -include p.h -c a.c"),
            "gcc -Iinc -DX=1 -std=c11 -fno-rtti -fopenmp -march=native --sysroot=/s -includep.h"
        );
    }

    #[test]
    fn what_loads_runs_or_writes_is_dropped() {
        let dropped = [
            "-fplugin=p.so -fpass-plugin=p.so -Xclang -load -Xclang p.so -mllvm -load=p.so -fmodules",
            "@more --config=c.cfg --config c.cfg --config-user-dir=. -specs=s -Wp,-MD,out /clang:-fplugin=p.so",
            "-B tools -Btools -ccc-install-dir tools -fuse-ld=tools/ld --offload-arch-tool=tools/x -resource-dir r",
            "--offload-arch=native -fopenmp-targets=amdgcn-amd-amdhsa --cuda-path=. --rocm-path=.",
            "-MF a.d -MJ a.json -o a.o -ftime-trace=t -foptimization-record-file=r -module-dependency-dir d",
            "-include -pch -include-pch p.pch -I -fplugin=p.so -arch -fplugin=p.so",
        ];
        for options in dropped {
            assert_eq!(kept(&format!("gcc {options}")), "gcc");
        }
    }

    #[test]
    fn a_value_never_stands_alone() {
        assert_eq!(kept("gcc -mthread-model -I @more"), "gcc -mthread-model -I@more");
        assert_eq!(kept("clang-cl -isystem /clang:--config=c.cfg"), "clang-cl -isystem/clang:--config=c.cfg");
    }

    #[test]
    fn no_gpu_is_asked_for_its_kind() {
        assert_eq!(kept("clang -target nvptx64 -march=native"), "clang --target=nvptx64");
        assert_eq!(kept("amdgcn-amd-amdhsa-clang -mcpu=native"), "amdgcn-amd-amdhsa-clang");
        assert_eq!(kept("clang -x hip -mcpu=native"), "clang -xhip");
    }

    #[test]
    fn only_a_compiler_outside_the_project_keeps_its_folder() {
        for compiler in ["ROOT/tools/gcc", "tools/gcc", "ROOT/absent/gcc", "/usr/..ROOT/tools/gcc"] {
            assert_eq!(kept(compiler), "gcc");
        }
        assert_eq!(kept("@more"), "cc");
        assert_eq!(kept("/usr/bin/env"), "/usr/bin/env");
    }
}
