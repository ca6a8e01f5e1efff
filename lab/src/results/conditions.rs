//! What the runs of a race were made under.

use serde::{Deserialize, Serialize};
use std::fmt::{self, Display, Formatter};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

/// Of saved runs. A release that cannot read a file by ignoring its new fields gives it a higher one.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub format: u32,
    /// Of cpz.
    pub version: String,
    /// The arguments of the program that made the runs.
    pub command: Vec<String>,
    #[serde(flatten)]
    pub terms: Terms,
    #[serde(flatten)]
    pub plan: Plan,
    pub machine: Machine,
}

/// What runs must share to be compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    /// In seconds.
    pub time_limit: Option<f64>,
    pub conflict_limit: Option<u64>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    pub options: Vec<String>,
}

/// What a race set out to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub configurations: Vec<String>,
    pub runs: usize,
    /// Its number from 1, and how many there are.
    pub shard: [usize; 2],
    pub threads: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    pub processor: String,
    pub cores: usize,
    pub memory_mib: u64,
    pub system: String,
}

impl Conditions {
    /// Those of this process.
    pub fn here(terms: Terms, plan: Plan) -> Conditions {
        let wanted = RefreshKind::nothing()
            .with_cpu(CpuRefreshKind::nothing())
            .with_memory(MemoryRefreshKind::nothing().with_ram());
        let system = System::new_with_specifics(wanted);
        let machine = Machine {
            processor: system.cpus().first().map(|cpu| cpu.brand().into()).unwrap_or_default(),
            cores: system.cpus().len(),
            memory_mib: system.total_memory() >> 20,
            system: format!("{}, {}", System::long_os_version().unwrap_or_default(), System::cpu_arch()),
        };
        let command = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into()).collect();
        Conditions { format: FORMAT, version: env!("CARGO_PKG_VERSION").into(), command, terms, plan, machine }
    }
}

impl Display for Terms {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let time = self.time_limit.map_or("no time limit".into(), |seconds| format!("{seconds} s"));
        let conflicts = self.conflict_limit.map_or("no conflict limit".into(), |count| format!("{count} conflicts"));
        write!(f, "{time}, {conflicts}")?;
        if let Some(bytes) = self.memory_limit {
            write!(f, ", {} MiB", bytes >> 20)?;
        }
        self.options.iter().try_for_each(|option| write!(f, ", {option}"))
    }
}
