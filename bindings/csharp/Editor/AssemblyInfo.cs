using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Surefoot.Tests")]
