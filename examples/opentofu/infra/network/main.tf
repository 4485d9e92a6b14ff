# terraform_data is built in, so this module downloads nothing and needs no account.

variable "environment" {
  type = string
}

variable "subnets" {
  type = list(string)
}

variable "admin_password" {
  type      = string
  sensitive = true
}

resource "terraform_data" "network" {
  input = "net-${var.environment}"
}

resource "terraform_data" "subnet" {
  for_each = { for index, name in var.subnets : name => cidrsubnet("10.0.0.0/16", 8, index) }
  input    = { network = terraform_data.network.output, range = each.value }
}

output "NETWORK_NAME" {
  value = terraform_data.network.output
}

output "SUBNET_RANGES" {
  value = { for name, subnet in terraform_data.subnet : name => subnet.output.range }
}

output "ADMIN_LOGIN" {
  value     = "admin:${var.admin_password}"
  sensitive = true
}
